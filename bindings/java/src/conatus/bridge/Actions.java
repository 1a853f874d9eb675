package conatus.bridge;

import jason.asSemantics.ArithFunction;
import jason.asSemantics.Intention;
import jason.asSemantics.InternalAction;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One agent's instances of actions and functions, and the calls that are under way. */
public final class Actions {
  private final AgentLink agent;
  private final Map<String, Object> instances = new LinkedHashMap<>(); // By class.
  private final Map<Integer, ActionCall> suspended = new ConcurrentHashMap<>(); // By intention.
  private Workers ownThread;
  private ActionCall currentCall;
  private volatile ActionCall callAside; // On its own thread.

  Actions(AgentLink agent) {
    this.agent = agent;
  }

  /** It is made by the class's static create(), if it has one. */
  public InternalAction action(String className) throws ReflectiveOperationException {
    if (instances.get(className) instanceof InternalAction known) {
      return known;
    }
    Method factory = null;
    for (Method each : Class.forName(className).getMethods()) {
      if (each.getName().equals("create") && each.getParameterCount() == 0
          && Modifier.isStatic(each.getModifiers()) && each.trySetAccessible()
          && InternalAction.class.isAssignableFrom(each.getReturnType())) {
        factory = each;
      }
    }
    InternalAction action = factory != null ? (InternalAction) factory.invoke(null)
        : AgentLink.make(className, InternalAction.class);
    instances.put(className, action);
    return action;
  }

  public void replace(String className, InternalAction action) {
    if (Actions.class.getResource("/" + className.replace('.', '/') + ".class") == null) {
      throw new UnsupportedOperationException(
          "Agent.setIA can replace only the project's own actions, and not " + className);
    }
    instances.put(className, action);
  }

  ArithFunction function(String className) throws ReflectiveOperationException {
    if (!instances.containsKey(className)) {
      instances.put(className, AgentLink.make(className, ArithFunction.class));
    }
    return (ArithFunction) instances.get(className);
  }

  ActionCall exchangeCall(ActionCall call) {
    ActionCall outer = currentCall;
    currentCall = call;
    return outer;
  }

  /** Null unless that intention is in a Java action, or is suspended by one. */
  ActionCall callOf(Intention intention) {
    ActionCall running = currentCall;
    return running != null && running.intention() == intention.getId() ? running
        : suspended.get(intention.getId());
  }

  public Intention callingIntention() {
    ActionCall call = Engine.isCalling() ? currentCall : callAside;
    return call != null ? agent.intention(call.intention()) : null;
  }

  void noteSuspended(ActionCall call) {
    suspended.put(call.intention(), call);
  }

  /** From any thread, and even before the action has returned. Null is success. */
  public void resume(Intention intention, Failure failure) {
    Ticket.afterPercepts(() -> {
      ActionCall call = suspended.remove(intention.getId());
      if (call != null) {
        call.end(failure);
      } else {
        Engine.tell("warn", "Java cannot resume " + intention + " of agent " + agent.name()
            + ", since no Java action has it suspended");
      }
    });
  }

  /** On the agent's own thread, which takes one call at a time. */
  void runAside(ActionCall call, Runnable work) {
    ownThread = ownThread != null ? ownThread : Workers.limited(1);
    ownThread.execute(() -> {
      callAside = call;
      work.run();
      callAside = null;
    });
  }

  void destroy() throws Exception {
    for (Object each : List.copyOf(instances.values())) {
      if (each instanceof InternalAction action) {
        action.destroy();
      }
    }
  }
}
