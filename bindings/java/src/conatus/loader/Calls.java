package conatus.loader;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What each method of a class calls. */
public final class Calls {
  private static final int INVOKEVIRTUAL = 0xb6;
  private static final int INVOKEINTERFACE = 0xb9;

  /** Through an interface, it may reach a lambda or a listener. */
  public record Call(ClassFile.Member method, boolean isThroughInterface) {}

  private Calls() {}

  /** By name and type, such as draw(I)V. */
  public static Map<String, List<Call>> in(ClassFile file) {
    Map<Integer, ClassFile.Member> members = file.members();
    Map<String, List<Call>> all = new LinkedHashMap<>();
    file.code().forEach((method, code) -> {
      List<Call> calls = new ArrayList<>();
      for (int at = 0; at < code.limit(); at += Rewriter.lengthAt(code, at)) {
        int opcode = Byte.toUnsignedInt(code.get(at));
        if (opcode >= INVOKEVIRTUAL && opcode <= INVOKEINTERFACE) {
          calls.add(new Call(members.get((int) code.getChar(at + 1)), opcode == INVOKEINTERFACE));
        }
      }
      all.put(method, calls);
    });
    return all;
  }
}
