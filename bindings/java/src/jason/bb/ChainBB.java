package jason.bb;

import conatus.bridge.AgentLink;
import conatus.bridge.Failure;
import jason.asSemantics.Agent;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.parser.ParseException;
import jason.mas2j.ClassParameters;
import java.util.IdentityHashMap;
import java.util.Map;

/** Chains the belief bases that its arguments name, such as "jason.bb.IndexedBB(...)". */
public class ChainBB extends ChainBBAdapter {
  @Override
  public void init(Agent agent, String[] args) {
    Map<ChainBBAdapter, String[]> arguments = new IdentityHashMap<>();
    for (String each : args) {
      try {
        ClassParameters named = new ClassParameters(ASSyntax.parseStructure(each));
        ChainBBAdapter link = AgentLink.make(named.getClassName(), ChainBBAdapter.class);
        addInChain(link);
        arguments.put(link, named.getParametersArray());
      } catch (ParseException | ReflectiveOperationException | ClassCastException e) {
        throw new IllegalArgumentException(
            "cannot chain the belief base " + each + ": " + Failure.describe(e), e);
      }
    }
    for (ChainBBAdapter link = getNextAdapter(); link != null; link = link.getNextAdapter()) {
      link.init(agent, arguments.getOrDefault(link, new String[0]));
    }
  }

  /** Puts it last, before the {@link DefaultBeliefBase}. */
  public void addInChain(BeliefBase added) {
    ChainBBAdapter last = this;
    while (last.getNextAdapter() != null) {
      last = last.getNextAdapter();
    }
    last.setNext(added);
  }
}
