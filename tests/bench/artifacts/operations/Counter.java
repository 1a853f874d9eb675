import cartago.Artifact;
import cartago.OPERATION;
import cartago.ObsProperty;
import cartago.OpFeedbackParam;

public class Counter extends Artifact {
  void init() {
    defineObsProperty("count", 0);
  }

  @OPERATION
  void add(int amount, OpFeedbackParam<Integer> total) {
    ObsProperty count = getObsProperty("count");
    count.updateValue(count.intValue() + amount);
    total.set(count.intValue());
  }
}
