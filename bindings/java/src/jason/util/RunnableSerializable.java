package jason.util;

import java.io.Serializable;

/** Work for {@code TransitionSystem.runAtBeginOfNextCycle}. */
public interface RunnableSerializable extends Runnable, Serializable {}
