package conatus.loader;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What each method of a class calls. */
public final class Calls {
  /** Through an interface, it may reach a lambda or a listener. */
  public record Call(ClassFile.Member method, boolean isThroughInterface) {}

  private Calls() {}

  /** By name and type, such as draw(I)V. */
  public static Map<String, List<Call>> in(ClassFile file) {
    Map<Integer, ClassFile.Member> members = file.members();
    Map<String, List<Call>> all = new LinkedHashMap<>();
    for (Code code : file.code()) {
      List<Call> calls = new ArrayList<>();
      for (int at = 0; at < code.bytes().limit(); at += code.lengthAt(at)) {
        int opcode = code.opcodeAt(at);
        if (opcode >= Code.INVOKEVIRTUAL && opcode <= Code.INVOKEINTERFACE) {
          calls.add(new Call(members.get((int) code.bytes().getChar(at + 1)),
              opcode == Code.INVOKEINTERFACE));
        }
      }
      all.put(code.method(), calls);
    }
    return all;
  }
}
