package conatus.loader;

import java.nio.ByteBuffer;
import java.util.function.IntPredicate;

/** The instructions of one method. */
final class Code {
  static final int INVOKEVIRTUAL = 0xb6;
  static final int INVOKESPECIAL = 0xb7;
  static final int INVOKESTATIC = 0xb8;
  static final int INVOKEINTERFACE = 0xb9;

  private static final int ISTORE = 0x36; // The first of those that store.
  private static final int SASTORE = 0x56; // The last.
  private static final int IINC = 0x84;
  private static final int IFEQ = 0x99; // The first of the jumps.
  private static final int GOTO = 0xa7; // The last.
  private static final int TABLESWITCH = 0xaa;
  private static final int LOOKUPSWITCH = 0xab;
  private static final int PUTSTATIC = 0xb3;
  private static final int PUTFIELD = 0xb5;
  private static final int INVOKEDYNAMIC = 0xba;
  private static final int WIDE = 0xc4;
  private static final int IFNULL = 0xc6;
  private static final int IFNONNULL = 0xc7;
  // The length of each instruction, by its opcode, 32 to a line. Those marked 0 vary.
  private static final String LENGTHS = "11111111111111112323322222111111"
      + "11111111111111111111112222211111"
      + "11111111111111111111111111111111"
      + "11111111111111111111111111111111"
      + "11113111111111111111111113333333"
      + "33333333320011111133333335532311"
      + "3311043355";

  private final String method;
  private final ByteBuffer bytes;

  Code(String method, ByteBuffer bytes) {
    this.method = method;
    this.bytes = bytes;
  }

  /** Its name and type, such as draw(I)V. */
  String method() {
    return method;
  }

  /** They may be changed in place. */
  ByteBuffer bytes() {
    return bytes;
  }

  /** Whether it has a loop that stores nothing, and calls only such methods, by their places. */
  boolean hasIdleLoop(IntPredicate isIdle) {
    int lastWork = -1;
    for (int at = 0; at < bytes.limit(); at += lengthAt(at)) {
      int opcode = opcodeAt(at);
      boolean jumps = opcode >= IFEQ && opcode <= GOTO || opcode == IFNULL || opcode == IFNONNULL;
      if (jumps && bytes.getShort(at + 1) <= 0 && at + bytes.getShort(at + 1) > lastWork) {
        return true;
      }
      boolean stores = opcode >= ISTORE && opcode <= SASTORE || opcode == IINC || opcode == WIDE
          || opcode == PUTSTATIC || opcode == PUTFIELD;
      boolean calls = opcode >= INVOKEVIRTUAL && opcode <= INVOKEDYNAMIC;
      if (stores || calls && !isIdle.test(bytes.getChar(at + 1))) {
        lastWork = at;
      }
    }
    return false;
  }

  int opcodeAt(int at) {
    return Byte.toUnsignedInt(bytes.get(at));
  }

  int lengthAt(int at) {
    int table = at + 4 & ~3; // A switch is padded to a multiple of four.
    return switch (opcodeAt(at)) {
      case WIDE -> opcodeAt(at + 1) == IINC ? 6 : 4;
      case TABLESWITCH -> table - at + 16 + 4 * (bytes.getInt(table + 8) - bytes.getInt(table + 4));
      case LOOKUPSWITCH -> table - at + 8 + 8 * bytes.getInt(table + 4);
      default -> LENGTHS.charAt(opcodeAt(at)) - '0';
    };
  }
}
