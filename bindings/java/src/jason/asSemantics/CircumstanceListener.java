package jason.asSemantics;

import java.io.Serializable;

/** Hears which intentions have begun and ended, at the end of each cycle. */
public interface CircumstanceListener extends Serializable {
  default void intentionAdded(Intention intention) {}

  /** Whether it succeeded or not. */
  default void intentionDropped(Intention intention) {}
}
