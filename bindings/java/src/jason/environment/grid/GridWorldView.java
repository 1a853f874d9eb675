package jason.environment.grid;

import java.awt.BorderLayout;
import java.awt.Canvas;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Image;
import java.awt.image.BufferedImage;
import javax.swing.JFrame;

/** A window that draws a model. With no display, it is made and never shown. */
public class GridWorldView extends JFrame {
  protected int cellSizeW = 1;
  protected int cellSizeH = 1;
  protected GridCanvas drawArea;
  protected transient GridWorldModel model;
  protected Font defaultFont = new Font(Font.SANS_SERIF, Font.BOLD, 10);

  /** It calls {@link #initComponents} before a subclass's fields are set. */
  @SuppressWarnings("this-escape")
  public GridWorldView(GridWorldModel model, String title, int size) {
    super(title);
    this.model = model;
    initComponents(size);
    model.setView(this);
    model.showInViewer(true);
  }

  public void initComponents(int size) {
    setSize(size, size);
    getContentPane().setLayout(new BorderLayout());
    drawArea = new GridCanvas();
    getContentPane().add(drawArea, BorderLayout.CENTER);
  }

  public Canvas getCanvas() {
    return drawArea;
  }

  public GridWorldModel getModel() {
    return model;
  }

  @Override
  public void repaint() {
    if (drawArea != null) {
      measureCells();
      drawArea.repaint();
    }
    super.repaint();
  }

  public void update() {
    repaint();
  }

  /** Has the cell drawn again, on the window's own thread. */
  public void update(int x, int y) {
    if (drawArea != null && drawArea.isShowing()) {
      drawArea.repaint(x * cellSizeW, y * cellSizeH, cellSizeW, cellSizeH);
    }
  }

  public void drawEmpty(Graphics g, int x, int y) {
    g.setColor(Color.white);
    g.fillRect(x * cellSizeW, y * cellSizeH, cellSizeW, cellSizeH);
    g.setColor(Color.lightGray);
    g.drawRect(x * cellSizeW, y * cellSizeH, cellSizeW, cellSizeH);
  }

  public void drawObstacle(Graphics g, int x, int y) {
    g.setColor(Color.darkGray);
    g.fillRect(x * cellSizeW + 1, y * cellSizeH + 1, cellSizeW - 1, cellSizeH - 1);
  }

  /** A disc, with the agent's number counted from one unless that is negative. */
  public void drawAgent(Graphics g, int x, int y, Color colour, int agent) {
    g.setColor(colour);
    g.fillOval(x * cellSizeW + 2, y * cellSizeH + 2, cellSizeW - 4, cellSizeH - 4);
    if (agent >= 0) {
      g.setColor(Color.black);
      drawString(g, x, y, defaultFont, String.valueOf(agent + 1));
    }
  }

  /** In the middle of the cell. */
  public void drawString(Graphics g, int x, int y, Font font, String text) {
    g.setFont(font);
    FontMetrics metrics = g.getFontMetrics();
    g.drawString(text, x * cellSizeW + (cellSizeW - metrics.stringWidth(text)) / 2,
        y * cellSizeH + (cellSizeH + metrics.getAscent() - metrics.getDescent()) / 2);
  }

  /** For one of the subclass's own objects. */
  public void draw(Graphics g, int x, int y, int object) {}

  private void measureCells() {
    cellSizeW = Math.max(1, drawArea.getWidth() / model.getWidth());
    cellSizeH = Math.max(1, drawArea.getHeight() / model.getHeight());
  }

  private void drawCell(Graphics g, int x, int y) {
    int objects = model.data[x][y];
    drawEmpty(g, x, y);
    if ((objects & GridWorldModel.OBSTACLE) != 0) {
      drawObstacle(g, x, y);
    }
    for (int object = 2 * GridWorldModel.OBSTACLE; object > 0; object <<= 1) {
      if ((objects & object) != 0) {
        draw(g, x, y, object);
      }
    }
    if ((objects & GridWorldModel.AGENT) != 0) {
      drawAgent(g, x, y, Color.blue, model.getAgAtPos(x, y));
    }
  }

  /** Where the cells are drawn. */
  public class GridCanvas extends Canvas {
    private transient Image draft;

    /** It draws out of sight first, since many views repaint without a pause and would flicker. */
    @Override
    public void update(Graphics g) {
      if (draft == null || draft.getWidth(null) != getWidth()
          || draft.getHeight(null) != getHeight()) {
        draft = createImage(getWidth(), getHeight());
      }
      if (draft != null) {
        Graphics hidden = draft.getGraphics();
        hidden.setClip(g.getClip());
        paint(hidden);
        hidden.dispose();
        g.drawImage(draft, 0, 0, null);
      }
    }

    @Override
    public void paint(Graphics g) {
      measureCells();
      for (int x = 0; x < model.getWidth(); x++) {
        for (int y = 0; y < model.getHeight(); y++) {
          if (g.hitClip(x * cellSizeW, y * cellSizeH, cellSizeW, cellSizeH)) {
            drawCell(g, x, y);
          }
        }
      }
    }

    /** Subclasses draw on it directly, so it is never null, even with no display. */
    @Override
    public Graphics getGraphics() {
      Graphics shown = super.getGraphics();
      return shown != null ? shown
          : new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).getGraphics();
    }
  }
}
