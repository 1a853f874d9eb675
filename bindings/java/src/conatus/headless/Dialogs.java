package conatus.headless;

import conatus.bridge.Output;
import java.awt.Component;
import javax.swing.Icon;
import javax.swing.JOptionPane;

/** Takes the place of JOptionPane when there is no display. Each dialog is as if closed at once. */
public final class Dialogs {
  private Dialogs() {}

  private static void skip(Object message) {
    Output.warnAtCaller("there is no display, so this dialog is skipped: " + message);
  }

  public static void showMessageDialog(Component parent, Object message) {
    skip(message);
  }

  public static void showMessageDialog(Component parent, Object message, String title, int type) {
    skip(message);
  }

  public static void showMessageDialog(Component parent, Object message, String title, int type,
      Icon icon) {
    skip(message);
  }

  public static int showConfirmDialog(Component parent, Object message) {
    skip(message);
    return JOptionPane.CLOSED_OPTION;
  }

  public static int showConfirmDialog(Component parent, Object message, String title, int buttons) {
    return showConfirmDialog(parent, message);
  }

  public static int showConfirmDialog(Component parent, Object message, String title, int buttons,
      int type) {
    return showConfirmDialog(parent, message);
  }

  public static int showOptionDialog(Component parent, Object message, String title, int buttons,
      int type, Icon icon, Object[] options, Object first) {
    return showConfirmDialog(parent, message);
  }

  public static String showInputDialog(Object message) {
    skip(message);
    return null;
  }

  public static String showInputDialog(Object message, Object first) {
    return showInputDialog(message);
  }

  public static String showInputDialog(Component parent, Object message) {
    return showInputDialog(message);
  }

  public static String showInputDialog(Component parent, Object message, Object first) {
    return showInputDialog(message);
  }

  public static String showInputDialog(Component parent, Object message, String title, int type) {
    return showInputDialog(message);
  }

  public static Object showInputDialog(Component parent, Object message, String title, int type,
      Icon icon, Object[] options, Object first) {
    return showInputDialog(message);
  }
}
