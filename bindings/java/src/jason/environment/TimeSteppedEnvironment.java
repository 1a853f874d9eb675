package jason.environment;

import conatus.bridge.Engine;
import conatus.bridge.Failure;
import conatus.bridge.Output;
import conatus.bridge.Services;
import conatus.bridge.Timers;
import conatus.bridge.Workers;
import jason.asSyntax.Structure;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Collects one action from each agent, and then carries them all out as one step. */
public class TimeSteppedEnvironment extends Environment {
  /** What becomes of an agent's second action within a step. */
  public enum OverActionsPolicy { queue, failSecond, ignoreSecond }

  private static final class Request {
    private final String agent;
    private final Structure action;
    private final Object token;
    private int stepsLeft;

    Request(String agent, Structure action, Object token) {
      this.agent = agent;
      this.action = action;
      this.token = token;
    }
  }

  // One thread does all of the work, in order, so the fields need no lock.
  private final Workers steps = Workers.limited(1);
  private final Map<String, Request> requests = new ConcurrentHashMap<>();
  private final List<Request> queued = new ArrayList<>();
  private volatile OverActionsPolicy policy = OverActionsPolicy.failSecond;
  private volatile int step;
  private volatile int agents = -1;
  private volatile int timeout;
  private volatile int pause;
  private volatile double startedAt;
  private volatile int timers; // Only the latest counts.
  private boolean isEnding;

  /** The first argument, if there is one, is the longest that a step waits, in milliseconds. */
  @Override
  public void init(String[] args) {
    super.init(args);
    if (args.length > 0) {
      try {
        timeout = Integer.parseInt(args[0]);
      } catch (NumberFormatException e) {
        Output.warnAtCaller("the timeout of a step is " + args[0] + ", which is no whole number");
      }
    }
    step = 0;
    beginWaiting();
    stepStarted(step);
  }

  @Override
  public void stop() {
    super.stop();
    steps.shutdown();
  }

  /** A pause, in milliseconds, before each step that has not timed out. */
  public void setSleep(int milliseconds) {
    pause = milliseconds;
  }

  public void setTimeout(int milliseconds) {
    timeout = milliseconds;
    beginWaiting();
  }

  public void setOverActionsPolicy(OverActionsPolicy wanted) {
    policy = wanted;
  }

  public int getNbAgs() {
    return agents;
  }

  public void setNbAgs(int agents) {
    this.agents = agents;
  }

  public int getStep() {
    return step;
  }

  /** Null if the agent has none in this step. */
  public Structure getActionInSchedule(String agent) {
    Request request = requests.get(agent);
    return request != null ? request.action : null;
  }

  /** Called at the first action, unless the number has been set. */
  protected void updateNumberOfAgents() {
    setNbAgs(Services.agentNames().size());
  }

  /** Whether the step can be carried out, now that these agents have acted. */
  protected boolean testEndCycle(Set<String> finished) {
    return finished.size() >= getNbAgs();
  }

  /** How many steps the action takes. It is carried out in the last. */
  protected int requiredStepsForAction(String agent, Structure action) {
    return 1;
  }

  /** Called after a step's actions, and before their agents go on. */
  protected void updateAgsPercept() {}

  protected void stepStarted(int number) {}

  /** Called before a step's actions, and only if steps have a timeout. */
  protected void stepFinished(int number, long milliseconds, boolean timedOut) {}

  @Override
  public void scheduleAction(String agent, Structure action, Object token) {
    inTurn(() -> take(new Request(agent, action, token)));
  }

  /** An exception in one of the hooks would leave every agent waiting, so it ends the run. */
  private void inTurn(Runnable work) {
    steps.execute(() -> {
      try {
        work.run();
      } catch (Throwable e) {
        Services.abort("the environment failed in step " + step + ": " + Failure.describe(e));
      }
    });
  }

  private void take(Request request) {
    if (agents < 0) {
      updateNumberOfAgents();
    }
    if (!requests.containsKey(request.agent)) {
      admit(request);
      endIfComplete();
    } else if (policy == OverActionsPolicy.queue) {
      queued.add(request);
    } else {
      getEnvironmentInfraTier().actionExecuted(request.agent, request.action,
          policy == OverActionsPolicy.ignoreSecond, request.token);
    }
  }

  private void admit(Request request) {
    request.stepsLeft = requiredStepsForAction(request.agent, request.action);
    requests.put(request.agent, request);
  }

  private void beginWaiting() {
    int number = ++timers;
    if (timeout > 0 && Engine.isOpen()) {
      startedAt = Timers.now();
      Timers.after(timeout, () -> inTurn(() -> {
        if (timers == number) {
          end(true);
        }
      }));
    }
  }

  private void endIfComplete() {
    if (!requests.isEmpty() && testEndCycle(requests.keySet())) {
      end(false);
    }
  }

  private void end(boolean timedOut) {
    if (isEnding || !isRunning()) {
      return;
    }
    isEnding = true;
    if (timeout > 0) {
      stepFinished(step, Math.round(Timers.now() - startedAt), timedOut);
    }
    if (pause > 0 && !timedOut) {
      Timers.after(pause, () -> inTurn(this::carryOut));
    } else {
      carryOut();
    }
  }

  private void carryOut() {
    step++;
    List<Runnable> results = new ArrayList<>();
    for (Request request : List.copyOf(requests.values())) {
      if (--request.stepsLeft <= 0) {
        results.add(attempt(request.agent, request.action, request.token));
      }
    }
    updateAgsPercept();
    requests.values().removeIf(each -> each.stepsLeft <= 0);
    results.forEach(Runnable::run);
    for (Iterator<Request> waiting = queued.iterator(); waiting.hasNext();) {
      Request request = waiting.next();
      if (!requests.containsKey(request.agent)) {
        admit(request);
        waiting.remove();
      }
    }
    isEnding = false;
    beginWaiting();
    stepStarted(step);
    // Agents see this step before the next, even if all of its actions are there already.
    if (!requests.isEmpty()) {
      Timers.after(0, () -> inTurn(this::endIfComplete));
    }
  }
}
