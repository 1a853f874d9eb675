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
  private static final int NEW = 0xbb;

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
    for (Code code : standIns.isEmpty() ? List.<Code>of() : file.code()) {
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

  private static void redirect(Code code, Map<Integer, Integer> standIns) {
    ByteBuffer bytes = code.bytes();
    for (int at = 0; at < bytes.limit(); at += code.lengthAt(at)) {
      int opcode = code.opcodeAt(at);
      boolean makesObject = opcode == NEW && code.opcodeAt(at + 3) == DUP
          && code.opcodeAt(at + 4) == Code.INVOKESPECIAL;
      if (!makesObject && opcode != Code.INVOKESTATIC && opcode != Code.INVOKEVIRTUAL) {
        continue;
      }
      Integer standIn = standIns.get((int) bytes.getChar(at + (makesObject ? 5 : 1)));
      if (standIn != null) {
        bytes.put(at, (byte) Code.INVOKESTATIC).putChar(at + 1, (char) standIn.intValue());
      }
      if (standIn != null && makesObject) {
        bytes.put(at + 3, new byte[] {NOP, NOP, NOP, NOP});
      }
    }
  }
}
