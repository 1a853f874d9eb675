package jason.runtime;

import jason.asSemantics.Agent;
import jason.mas2j.ClassParameters;
import java.rmi.RemoteException;
import java.util.Collection;
import java.util.List;

/** Makes, kills and lists agents, and ends the run. Any thread may use it. */
public interface RuntimeServices {
  /**
   * Gives the agent's name, which has a number added if it was taken. All but the name may be null.
   * The agent starts at once.
   */
  String createAgent(String name, String source, String agentClass, List<String> architectures,
      ClassParameters beliefBase, Settings settings, Agent creator) throws Exception;

  default String createAgent(String name, String source, String agentClass,
      List<String> architectures, ClassParameters beliefBase, Settings settings) throws Exception {
    return createAgent(name, source, agentClass, architectures, beliefBase, settings, null);
  }

  /** It has started already. */
  default void startAgent(String name) throws RemoteException {}

  /** The delay is in milliseconds. */
  boolean killAgent(String name, String killer, int delay) throws RemoteException;

  default boolean killAgent(String name, String killer) throws RemoteException {
    return killAgent(name, killer, 0);
  }

  Collection<String> getAgentsName() throws RemoteException;

  default Collection<String> getAgentsNames() throws RemoteException {
    return getAgentsName();
  }

  default int getAgentsQty() throws RemoteException {
    return getAgentsName().size();
  }

  boolean isRunning() throws RemoteException;

  void stopMAS(int delay, boolean endsProcess, int status) throws Exception;

  default void stopMAS() throws Exception {
    stopMAS(0, true, 0);
  }
}
