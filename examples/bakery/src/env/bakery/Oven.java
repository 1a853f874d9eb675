package bakery;

import cartago.Artifact;
import cartago.GUARD;
import cartago.OPERATION;
import cartago.OpFeedbackParam;

/** A minute of baking takes ten milliseconds. oven.cpp is the same in C++. */
public class Oven extends Artifact {
  private static final int LONGEST = 60;

  private int free;
  private int batches;

  void init(int shelves) {
    free = shelves;
    defineObsProperty("free_shelves", free);
    defineObsProperty("batches", batches);
  }

  @OPERATION(guard = "hasRoom")
  void bake(String dish, int minutes, OpFeedbackParam<Integer> batch) {
    if (minutes > LONGEST) {
      failed("the timer does not go so far", "too_long", LONGEST);
    }
    updateObsProperty("free_shelves", --free);
    await_time(10 * minutes);
    updateObsProperty("free_shelves", ++free);
    updateObsProperty("batches", ++batches);
    signal("ready", dish);
    batch.set(batches);
  }

  @GUARD
  boolean hasRoom(String dish, int minutes, OpFeedbackParam<Integer> batch) {
    return free > 0;
  }
}
