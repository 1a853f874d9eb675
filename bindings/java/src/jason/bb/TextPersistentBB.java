package jason.bb;

import conatus.syntax.Printer;
import jason.asSemantics.Agent;
import jason.asSyntax.Literal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Keeps an agent's beliefs from one run to the next, in NAME.bb in the working directory. */
public class TextPersistentBB extends ChainBBAdapter {
  private transient Path file; // Null unless it has been read whole, so that nothing is lost.

  public TextPersistentBB() {}

  public TextPersistentBB(BeliefBase next) {
    super(next);
  }

  @Override
  public void init(Agent agent, String[] args) {
    Path path = Path.of(agent.getTS().getAgArch().getAgName() + ".bb");
    try {
      Agent saved = new Agent();
      if (Files.exists(path)) {
        saved.parseAS(path.toFile());
      }
      for (Literal belief : saved.getInitialBels()) {
        add(1, belief);
      }
    } catch (Exception e) {
      throw new IllegalStateException("cannot read " + path + ": " + e.getMessage(), e);
    }
    file = path;
  }

  @Override
  public void stop() {
    if (file != null) {
      save();
    }
    super.stop();
  }

  private void save() {
    Agent saved = new Agent();
    forEach(saved::addInitialBel);
    Path draft = Path.of(file + ".part");
    try {
      Files.writeString(draft, Printer.source(saved));
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write " + file, e);
    }
  }
}
