package conatus.headless;

import java.awt.Component;
import java.awt.Container;
import java.awt.Image;
import java.awt.LayoutManager;
import java.awt.event.WindowFocusListener;
import java.awt.event.WindowListener;
import java.awt.event.WindowStateListener;
import javax.swing.JLayeredPane;
import javax.swing.JMenuBar;
import javax.swing.JRootPane;
import javax.swing.RootPaneContainer;

/** Takes the place of every kind of window when there is no display. It is never shown. */
public class HiddenWindow extends Container implements RootPaneContainer {
  protected JRootPane rootPane = new JRootPane();

  private String title;
  private int closeOperation;
  private int state;
  private boolean isResizable = true;

  public HiddenWindow() {
    this("");
  }

  @SuppressWarnings("this-escape")
  public HiddenWindow(String title) {
    this.title = title;
    super.setVisible(false);
  }

  public HiddenWindow(HiddenWindow owner) {
    this("");
  }

  public HiddenWindow(HiddenWindow owner, boolean isModal) {
    this("");
  }

  public HiddenWindow(HiddenWindow owner, String title) {
    this(title);
  }

  public HiddenWindow(HiddenWindow owner, String title, boolean isModal) {
    this(title);
  }

  public static void setDefaultLookAndFeelDecorated(boolean isDecorated) {}

  @Override
  protected void addImpl(Component component, Object constraints, int index) {
    getContentPane().add(component, constraints, index);
  }

  @Override
  public void setLayout(LayoutManager layout) {
    getContentPane().setLayout(layout);
  }

  @Override
  public void remove(Component component) {
    getContentPane().remove(component);
  }

  @Override
  public JRootPane getRootPane() {
    return rootPane;
  }

  @Override
  public Container getContentPane() {
    return rootPane.getContentPane();
  }

  @Override
  public void setContentPane(Container pane) {
    rootPane.setContentPane(pane);
  }

  @Override
  public JLayeredPane getLayeredPane() {
    return rootPane.getLayeredPane();
  }

  @Override
  public void setLayeredPane(JLayeredPane pane) {
    rootPane.setLayeredPane(pane);
  }

  @Override
  public Component getGlassPane() {
    return rootPane.getGlassPane();
  }

  @Override
  public void setGlassPane(Component pane) {
    rootPane.setGlassPane(pane);
  }

  public JMenuBar getJMenuBar() {
    return rootPane.getJMenuBar();
  }

  public void setJMenuBar(JMenuBar menus) {
    rootPane.setJMenuBar(menus);
  }

  public String getTitle() {
    return title;
  }

  public void setTitle(String title) {
    this.title = title;
  }

  public int getDefaultCloseOperation() {
    return closeOperation;
  }

  public void setDefaultCloseOperation(int closeOperation) {
    this.closeOperation = closeOperation;
  }

  public int getExtendedState() {
    return state;
  }

  public void setExtendedState(int state) {
    this.state = state;
  }

  public boolean isResizable() {
    return isResizable;
  }

  public void setResizable(boolean resizable) {
    isResizable = resizable;
  }

  public void dispose() {
    setVisible(false);
  }

  public void pack() {}

  public void toFront() {}

  public void toBack() {}

  public void setState(int frameState) {}

  public void setModal(boolean isModal) {}

  public void setAlwaysOnTop(boolean isOnTop) {}

  public void setUndecorated(boolean isUndecorated) {}

  public void setLocationByPlatform(boolean isByPlatform) {}

  public void setLocationRelativeTo(Component other) {}

  public void setIconImage(Image icon) {}

  public void addWindowListener(WindowListener listener) {}

  public void removeWindowListener(WindowListener listener) {}

  public void addWindowFocusListener(WindowFocusListener listener) {}

  public void addWindowStateListener(WindowStateListener listener) {}
}
