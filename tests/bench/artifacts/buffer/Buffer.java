import cartago.Artifact;
import cartago.GUARD;
import cartago.OPERATION;
import cartago.OpFeedbackParam;
import java.util.ArrayDeque;
import java.util.Queue;

public class Buffer extends Artifact {
  private final Queue<Integer> items = new ArrayDeque<>();

  void init() {
    defineObsProperty("size", 0);
  }

  @OPERATION(guard = "hasRoom")
  void put(int item) {
    items.add(item);
    updateObsProperty("size", items.size());
  }

  @OPERATION
  void take(OpFeedbackParam<Integer> item) {
    await("hasItems");
    item.set(items.remove());
    updateObsProperty("size", items.size());
  }

  @GUARD
  boolean hasRoom(int item) {
    return items.size() < 5;
  }

  @GUARD
  boolean hasItems() {
    return !items.isEmpty();
  }
}
