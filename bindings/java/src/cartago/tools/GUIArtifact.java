package cartago.tools;

import cartago.Artifact;
import java.awt.Component;
import java.awt.ItemSelectable;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import javax.swing.AbstractButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.JList;
import javax.swing.JSlider;
import javax.swing.KeyStroke;
import javax.swing.event.MouseInputListener;

/** An artifact with a window, whose events start its operations. */
public abstract class GUIArtifact extends Artifact {
  protected void init() {
    setup();
  }

  public void setup() {}

  protected void setMainFrame(JFrame frame) {}

  protected void linkActionEventToOp(AbstractButton source, String operation) {
    source.addActionListener(event -> execInternalOp(operation, event));
  }

  protected void linkActionEventToOp(JComboBox<?> source, String operation) {
    source.addActionListener(event -> execInternalOp(operation, event));
  }

  protected void linkItemEventToOp(ItemSelectable source, String operation) {
    source.addItemListener(event -> execInternalOp(operation, event));
  }

  protected void linkListSelectionEventToOp(JList<?> source, String operation) {
    source.addListSelectionListener(event -> execInternalOp(operation, event));
  }

  protected void linkChangeEventToOp(JSlider source, String operation) {
    source.addChangeListener(event -> execInternalOp(operation, event));
  }

  protected void linkKeyStrokeToOp(JComponent source, String key, String operation) {
    source.registerKeyboardAction(event -> execInternalOp(operation, event),
        KeyStroke.getKeyStroke(key), JComponent.WHEN_FOCUSED);
  }

  protected void linkWindowClosingEventToOp(JFrame source, String operation) {
    source.addWindowListener(new WindowAdapter() {
      @Override
      public void windowClosing(WindowEvent event) {
        execInternalOp(operation, event);
      }
    });
  }

  protected void linkMouseEventToOp(JComponent source, String kind, String operation) {
    listenToMouse(source, kind, operation);
  }

  protected void linkMouseEventToOp(JFrame source, String kind, String operation) {
    listenToMouse(source, kind, operation);
  }

  /** {@code kind} is the name of a listener's method, such as mouseDragged. */
  private void listenToMouse(Component source, String kind, String operation) {
    InvocationHandler handler = (proxy, method, arguments) -> {
      if (method.getDeclaringClass() == Object.class) {
        return method.invoke(this, arguments);
      }
      if (method.getName().equals(kind)) {
        execInternalOp(operation, arguments);
      }
      return null;
    };
    MouseInputListener listener = (MouseInputListener) Proxy.newProxyInstance(
        GUIArtifact.class.getClassLoader(), new Class<?>[] {MouseInputListener.class}, handler);
    source.addMouseListener(listener);
    source.addMouseMotionListener(listener);
  }
}
