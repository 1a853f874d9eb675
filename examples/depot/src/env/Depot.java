import conatus.Experiment;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.Literal;
import jason.asSyntax.Structure;
import jason.environment.Environment;
import jason.environment.grid.Location;
import java.util.ArrayList;
import java.util.List;
import route.Floor;

/** Forklifts bring crates to a bay. Each action takes time, and they may overlap. */
public class Depot extends Environment {
  private static final List<String> FORKLIFTS = List.of("forklift1", "forklift2");
  private static final long ACTION_MILLISECONDS = 200;

  private final List<Location> unclaimed = new ArrayList<>();
  private Floor floor;

  @Override
  public void init(String[] args) {
    floor = Floor.lay(Integer.parseInt(args[0]), Integer.parseInt(args[1]), FORKLIFTS.size());
    while (unclaimed.size() < Experiment.number("crates")) {
      unclaimed.add(floor.dropCrate());
    }
    updatePercepts();
  }

  @Override
  public boolean executeAction(String agent, Structure action) {
    try {
      Thread.sleep(ACTION_MILLISECONDS); // It takes no real time on the virtual clock.
      return apply(FORKLIFTS.indexOf(agent), action);
    } catch (InterruptedException e) {
      return false;
    }
  }

  private synchronized boolean apply(int forklift, Structure action) {
    switch (action.getFunctor()) {
      case "claim" -> {
        if (!unclaimed.remove(cellIn(action))) {
          return false;
        }
      }
      case "move" -> floor.setAgPos(forklift, cellIn(action));
      case "lift" -> floor.remove(Floor.CRATE, floor.getAgPos(forklift));
      case "unload" -> Experiment.metric("last_delivery", Experiment.now() / 1000);
      default -> throw new IllegalArgumentException("a forklift cannot " + action);
    }
    updatePercepts();
    return true;
  }

  // Agents hear only of what differs afterwards.
  private void updatePercepts() {
    clearAllPercepts();
    addPercept(percept("bay", Floor.BAY_CELL));
    unclaimed.forEach(cell -> addPercept(percept("crate", cell)));
    for (String name : FORKLIFTS) {
      addPercept(name, percept("at", floor.getAgPos(FORKLIFTS.indexOf(name))));
    }
  }

  private static Literal percept(String name, Location cell) {
    return ASSyntax.createLiteral(name, ASSyntax.createNumber(cell.x),
        ASSyntax.createNumber(cell.y));
  }

  private static Location cellIn(Structure action) {
    return new Location(Floor.whole(action.getTerm(0)), Floor.whole(action.getTerm(1)));
  }
}
