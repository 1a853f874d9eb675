package cartago;

import conatus.artifacts.ArtifactLink;
import conatus.bridge.Engine;
import conatus.bridge.StandIns;
import java.util.List;

/** The base of a project's artifacts, with the names of both of CArtAgO's generations. */
public abstract class Artifact {
  private final ArtifactLink link = ArtifactLink.beingMade();

  protected ArtifactId getId() {
    return link.id();
  }

  protected AgentId getCreatorId() {
    return link.id().getCreatorId();
  }

  protected AgentId getCurrentOpAgentId() {
    return link.caller();
  }

  protected AgentId getOpUserId() {
    return link.caller();
  }

  public String getOpUserName() {
    return link.caller().getAgentName();
  }

  protected ObsProperty defineObsProperty(String name, Object... values) {
    return link.properties().define(name, values != null ? values : new Object[1]);
  }

  /** The oldest of that name, or null. */
  protected ObsProperty getObsProperty(String name) {
    return link.properties().find(name);
  }

  protected ObsProperty getObsPropertyByTemplate(String name, Object... values) {
    return link.properties().find(name, values != null ? values : new Object[1]);
  }

  protected boolean hasObsProperty(String name) {
    return getObsProperty(name) != null;
  }

  protected boolean hasObsPropertyByTemplate(String name, Object... values) {
    return getObsPropertyByTemplate(name, values) != null;
  }

  protected void updateObsProperty(String name, Object... values) {
    existing(name, getObsProperty(name)).updateValues(values);
  }

  protected void removeObsProperty(String name) {
    link.properties().remove(existing(name, getObsProperty(name)));
  }

  protected void removeObsPropertyByTemplate(String name, Object... values) {
    link.properties().remove(existing(name, getObsPropertyByTemplate(name, values)));
  }

  private static ObsProperty existing(String name, ObsProperty found) {
    if (found == null) {
      throw new IllegalArgumentException("there is no such observable property " + name);
    }
    return found;
  }

  protected void commit() {
    link.commit(null, null);
  }

  protected void signal(String name, Object... values) {
    link.commit(new Tuple(name, values), null);
  }

  protected void signal(AgentId observer, String name, Object... values) {
    link.commit(new Tuple(name, values), observer);
  }

  protected void failed(String message) {
    link.fail(message, null);
  }

  protected void failed(String message, String reason, Object... values) {
    link.fail(message, new Tuple(reason, values));
  }

  protected void await(String guard, Object... arguments) {
    link.await(guard, arguments);
  }

  protected void await(IBlockingCmd command) {
    link.await(command);
  }

  protected void await_time(long milliseconds) {
    link.awaitTime(milliseconds);
  }

  /** Unlike await_time, it lets no other operation run. */
  protected void delay(long milliseconds) {
    try {
      StandIns.sleep(milliseconds);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  protected void execInternalOp(String operation, Object... arguments) {
    link.start(operation, arguments);
  }

  protected void execLinkedOp(ArtifactId artifact, String operation, Object... arguments)
      throws OperationException {
    link.call(artifact, operation, arguments);
  }

  protected void execLinkedOp(String port, String operation, Object... arguments)
      throws OperationException {
    List<ArtifactId> linked = link.linked(port);
    if (linked.isEmpty()) {
      throw new OperationException("no artifact is linked to the port " + port);
    }
    for (ArtifactId each : linked) {
      link.call(each, operation, arguments);
    }
  }

  protected boolean isLinked(String port) {
    return !link.linked(port).isEmpty();
  }

  protected ArtifactId makeArtifact(String name, String type, ArtifactConfig config)
      throws OperationException {
    return link.make(name, type, config.getValues());
  }

  protected ArtifactId lookupArtifact(String name) throws OperationException {
    return link.lookUp(name);
  }

  protected void dispose(ArtifactId artifact) throws OperationException {
    link.dispose(artifact);
  }

  /** Called when it has been disposed of. */
  protected void dispose() {}

  protected void log(String message) {
    Engine.tell("print", getId().getName(), message);
  }

  /** For a thread of the artifact's own. No operation runs until the session ends. */
  public void beginExtSession() {
    link.beginSession();
  }

  public void endExtSession() {
    link.endSession(true);
  }

  public void endExtSessionWithFailure() {
    link.endSession(false);
  }

  public void beginExternalSession() {
    link.beginSession();
  }

  public void endExternalSession(boolean hasSucceeded) {
    link.endSession(hasSucceeded);
  }
}
