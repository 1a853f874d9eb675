package conatus.loader;

import java.awt.GraphicsEnvironment;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Points a class at stand-ins, as it is loaded: for sleeping, so that it follows the run's clock;
 * for random numbers, so that they follow its seed; for exiting; and with no display, for windows.
 * No instruction changes its length, so nothing else in the class has to move.
 */
final class Rewriter {
  private static final String STAND_INS = "conatus/bridge/StandIns";
  private static final String WINDOW = "conatus/headless/HiddenWindow";
  private static final Map<String, String> HEADLESS_CLASSES = Map.of(
      "javax/swing/JFrame", WINDOW, "javax/swing/JDialog", WINDOW, "javax/swing/JWindow", WINDOW,
      "java/awt/Frame", WINDOW, "java/awt/Dialog", WINDOW, "java/awt/Window", WINDOW,
      "javax/swing/JOptionPane", "conatus/headless/Dialogs");
  // Each method, and the name and type of its stand-in. A receiver becomes the first argument.
  private static final Map<String, String> METHODS = Map.of(
      "java/lang/Thread.sleep(J)V", "sleep(J)V",
      "java/util/concurrent/TimeUnit.sleep(J)V", "sleep(Ljava/util/concurrent/TimeUnit;J)V",
      "java/lang/Math.random()D", "random()D",
      "java/util/Collections.shuffle(Ljava/util/List;)V", "shuffle(Ljava/util/List;)V",
      "java/util/Random.<init>()V", "newRandom()Ljava/util/Random;",
      "java/lang/System.exit(I)V", "exit(I)V",
      "java/awt/Toolkit.getScreenSize()Ljava/awt/Dimension;",
      "getScreenSize(Ljava/awt/Toolkit;)Ljava/awt/Dimension;");

  private static final int NOP = 0x00;
  private static final int DUP = 0x59;
  private static final int IINC = 0x84;
  private static final int TABLESWITCH = 0xaa;
  private static final int LOOKUPSWITCH = 0xab;
  private static final int INVOKEVIRTUAL = 0xb6;
  private static final int INVOKESPECIAL = 0xb7;
  private static final int INVOKESTATIC = 0xb8;
  private static final int NEW = 0xbb;
  private static final int WIDE = 0xc4;
  // The length of each instruction, by its opcode, 32 to a line. Those marked 0 vary.
  private static final String LENGTHS = "11111111111111112323322222111111"
      + "11111111111111111111112222211111"
      + "11111111111111111111111111111111"
      + "11111111111111111111111111111111"
      + "11113111111111111111111113333333"
      + "33333333320011111133333335532311"
      + "3311043355";

  private Rewriter() {}

  static byte[] rewrite(byte[] bytes) {
    ClassFile file = new ClassFile(bytes);
    Map<Integer, Integer> standIns = new HashMap<>(); // By places in the pool.
    for (Map.Entry<Integer, ClassFile.Member> each : file.members().entrySet()) {
      String standIn = standInFor(each.getValue(), file);
      if (standIn != null) {
        int split = standIn.indexOf('(');
        standIns.put(each.getKey(), file.addMethod(new ClassFile.Member(STAND_INS,
            standIn.substring(0, split), standIn.substring(split))));
      }
    }
    for (ByteBuffer code : standIns.isEmpty() ? List.<ByteBuffer>of() : file.code().values()) {
      redirect(code, standIns);
    }
    byte[] redirected = file.bytes();
    // In that order, so that a project with no windows never loads AWT.
    return file.rename(HEADLESS_CLASSES) && GraphicsEnvironment.isHeadless() ? file.bytes()
        : redirected;
  }

  private static String standInFor(ClassFile.Member used, ClassFile file) {
    boolean isOwnSleep = used.owner().equals(file.name()) && used.name().equals("sleep")
        && file.superName().equals("java/lang/Thread");
    if (used.owner().startsWith("java/awt/") && !GraphicsEnvironment.isHeadless()) {
      return null;
    }
    return METHODS.get(
        (isOwnSleep ? file.superName() : used.owner()) + "." + used.name() + used.type());
  }

  private static void redirect(ByteBuffer code, Map<Integer, Integer> standIns) {
    for (int at = 0; at < code.limit(); at += lengthAt(code, at)) {
      int opcode = opcodeAt(code, at);
      boolean makesObject = opcode == NEW && opcodeAt(code, at + 3) == DUP
          && opcodeAt(code, at + 4) == INVOKESPECIAL;
      if (!makesObject && opcode != INVOKESTATIC && opcode != INVOKEVIRTUAL) {
        continue;
      }
      Integer standIn = standIns.get((int) code.getChar(at + (makesObject ? 5 : 1)));
      if (standIn != null) {
        code.put(at, (byte) INVOKESTATIC).putChar(at + 1, (char) standIn.intValue());
      }
      if (standIn != null && makesObject) {
        code.put(at + 3, new byte[] {NOP, NOP, NOP, NOP});
      }
    }
  }

  private static int opcodeAt(ByteBuffer code, int at) {
    return Byte.toUnsignedInt(code.get(at));
  }

  static int lengthAt(ByteBuffer code, int at) {
    int table = at + 4 & ~3; // A switch is padded to a multiple of four.
    return switch (opcodeAt(code, at)) {
      case WIDE -> opcodeAt(code, at + 1) == IINC ? 6 : 4;
      case TABLESWITCH -> table - at + 16 + 4 * (code.getInt(table + 8) - code.getInt(table + 4));
      case LOOKUPSWITCH -> table - at + 8 + 8 * code.getInt(table + 4);
      default -> LENGTHS.charAt(opcodeAt(code, at)) - '0';
    };
  }
}
