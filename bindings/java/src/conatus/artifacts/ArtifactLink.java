package conatus.artifacts;

import cartago.AgentId;
import cartago.Artifact;
import cartago.ArtifactId;
import cartago.IBlockingCmd;
import cartago.OpFeedbackParam;
import cartago.OperationException;
import cartago.OperationFailedException;
import cartago.Tuple;
import conatus.bridge.Engine;
import conatus.bridge.Failure;
import conatus.bridge.Records;
import jason.asSyntax.Atom;
import jason.asSyntax.ListTerm;
import jason.asSyntax.Literal;
import jason.asSyntax.LiteralImpl;
import jason.asSyntax.ObjectTermImpl;
import jason.asSyntax.Term;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Runs one artifact's code. Its methods that give a term give an outcome, for artifacts.cpp. */
public final class ArtifactLink {
  static final String JAVA_ARGUMENTS = "java_arguments";

  private static final ThreadLocal<ArtifactLink> BEING_MADE = new ThreadLocal<>();
  private static final Term DONE = new Atom("done");
  private static final long BRIEF_SESSION_MILLISECONDS = 2;

  private final ArtifactId id;
  private final Term atom;
  private final PropertyTable properties = new PropertyTable();
  // Keeps the artifact's own threads out while an operation runs.
  private final ReentrantLock lock = new ReentrantLock(true);
  private final Suspensions suspensions = new Suspensions(this::retestGuards);
  private Artifact artifact;
  private OperationTable table;
  private Activation running;

  private static final class Activation {
    private final AgentId caller;
    private Term failure; // It counts even if the code catches the exception.

    Activation(String caller) {
      this.caller = new AgentId(caller);
    }
  }

  ArtifactLink(ArtifactId id) {
    this.id = id;
    this.atom = new Atom(id.atom());
  }

  /** Null for an object that the project's code makes itself. */
  public static ArtifactLink beingMade() {
    ArtifactLink link = BEING_MADE.get();
    BEING_MADE.remove();
    return link;
  }

  public ArtifactId id() {
    return id;
  }

  public PropertyTable properties() {
    return properties;
  }

  Suspensions suspensions() {
    return suspensions;
  }

  public AgentId caller() {
    return running.caller;
  }

  Term initialise(Literal call) {
    return attempt(id.getCreatorId().getAgentName(), call, () -> {
      Constructor<?> constructor = Class.forName(id.getArtifactType()).getDeclaredConstructor();
      constructor.setAccessible(true);
      table = OperationTable.of(constructor.getDeclaringClass());
      BEING_MADE.set(this);
      artifact = (Artifact) constructor.newInstance();
      OperationTable.Call init = initFor(call);
      if (init != null) {
        init.method().invoke(artifact, init.arguments());
      } else if (call.getArity() > 0) {
        return misfit("init", call);
      }
      return DONE;
    });
  }

  private OperationTable.Call initFor(Literal call) {
    if (!id.getCreatorId().getAgentName().isEmpty() || call.hasAnnot()) {
      return OperationTable.fit(table.named("init"), call);
    }
    for (Method each : table.named("init")) {
      Object[] values = new Object[call.getArity()];
      for (int index = 0; index < values.length; index++) {
        boolean isFixed = index < each.getParameterCount() - (each.isVarArgs() ? 1 : 0);
        values[index] = Conversion.declaredValueOf(call.getTerm(index),
            isFixed ? each.getParameterTypes()[index] : Object.class);
      }
      OperationTable.Call init = OperationTable.fit(List.of(each), values, true);
      if (init != null) {
        return init;
      }
    }
    return null;
  }

  Term run(String caller, Literal call) {
    return attempt(caller, call, () -> {
      OperationTable.Call found = table.operation(call);
      if (found == null) {
        return misfit(call.getFunctor(), call);
      }
      found.method().invoke(artifact, found.arguments());
      return resultsOf(found, call);
    });
  }

  /** It takes no lock, since the operation that has that may be waiting for this. */
  Term end() {
    suspensions.dispose();
    Conversion.forget(id);
    OperationTable.Call hook = OperationTable.fit(table.named("dispose"), new Object[0], true);
    try {
      if (hook != null) {
        hook.method().invoke(artifact);
      }
      return DONE;
    } catch (ReflectiveOperationException e) {
      return Records.record("failed", Failure.describe(e));
    }
  }

  private interface Work {
    Term run() throws ReflectiveOperationException;
  }

  private Term attempt(String caller, Literal call, Work work) {
    int holds = lock.getHoldCount();
    acquire();
    Activation own = new Activation(caller);
    running = own;
    try {
      Term outcome = work.run();
      if (own.failure == null) {
        commit(null, null);
        return outcome;
      }
    } catch (ReflectiveOperationException | RuntimeException | Error e) {
      if (own.failure == null || !(e.getCause() instanceof OperationFailedException)) {
        own.failure = Records.record("failed", Failure.describe(e),
            Records.record("operation_error", call.getFunctor() + "/" + call.getArity()));
      }
    } finally {
      if (own.failure != null) {
        properties.rollBack();
      }
      releaseTo(holds); // The code may have begun or ended a session.
    }
    return own.failure;
  }

  private Term misfit(String name, Literal call) {
    String methods = table.named(name).stream().map(OperationTable::describe)
        .collect(Collectors.joining(" or "));
    String given = call.getArity() > 0 ? call.getTerms().toString() : "[]";
    return Records.record("failed", id.getArtifactType() + " has "
        + (methods.isEmpty() ? "no " + name : methods) + ", but the arguments are " + given,
        Records.record("wrong_op_arguments", atom, name + "/" + call.getArity()));
  }

  private static Term resultsOf(OperationTable.Call found, Literal call) {
    Object[] arguments = found.arguments();
    int fixed = found.method().isVarArgs() ? arguments.length - 1 : arguments.length;
    List<Term> results = new ArrayList<>();
    for (int index = 0; index < call.getArity(); index++) {
      if (call.getTerm(index).isVar()) {
        results.add(Conversion.termOf(
            index < fixed ? arguments[index] : Array.get(arguments[fixed], index - fixed)));
      } else if (!results.isEmpty()) {
        results.add(Conversion.termOf(null));
      }
    }
    return results.isEmpty() ? DONE : Records.record("done", results.toArray());
  }

  /** Arguments that do not fit are left for the operation to refuse. */
  boolean mayRun(String caller, Literal call) {
    if (!isFree()) {
      return false;
    }
    OperationTable.Call found = table.hasGuards() ? table.operation(call) : null;
    String guard = found != null ? OperationTable.guardOf(found.method()) : "";
    return guard.isEmpty() || holds(guard, found.arguments(), new Activation(caller));
  }

  private boolean holds(String name, Object[] arguments, Activation asker) {
    OperationTable.Call guard = OperationTable.fit(table.named(name), arguments, true);
    if (guard == null) {
      throw new IllegalArgumentException(id.getArtifactType() + " has no guard " + name + " for "
          + Arrays.toString(arguments));
    }
    acquire();
    try {
      running = asker;
      return (Boolean) guard.method().invoke(artifact, guard.arguments());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("the guard " + name + " threw " + Failure.describe(e), e);
    } finally {
      release();
    }
  }

  /** False while a session, or an operation that is blocked, keeps the artifact for long. */
  private boolean isFree() {
    try {
      if (lock.isLocked() && lock.tryLock(BRIEF_SESSION_MILLISECONDS, TimeUnit.MILLISECONDS)) {
        release();
        return true;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return !lock.isLocked();
  }

  private void releaseTo(int holds) {
    while (lock.getHoldCount() > holds) {
      release();
    }
  }

  /** The next in line shows as waiting until it wakes, and the virtual clock must not pass it. */
  private void release() {
    lock.unlock();
    while (lock.hasQueuedThreads() && !lock.isLocked()) {
      Thread.yield();
    }
  }

  /** A thread that has the lock may be waiting for the system's. */
  private void acquire() {
    if (!Engine.isCalling()) {
      lock.lock();
      return;
    }
    while (!lock.tryLock()) {
      Engine.runQueuedWork();
      LockSupport.parkNanos(TimeUnit.MICROSECONDS.toNanos(50));
    }
  }

  /** Both may be null. */
  public void commit(Tuple signal, AgentId observer) {
    synchronized (properties) {
      List<Term> changes = properties.commit();
      if (signal != null) {
        Artifacts.add(Records.record("signal", atom, changes, Conversion.termOf(signal),
            observer != null ? observer.getAgentName() : ""));
      } else if (!changes.isEmpty()) {
        Artifacts.add(Records.record("commit", atom, changes));
      }
    }
  }

  /** {@code reason} may be null. */
  public void fail(String message, Tuple reason) {
    String text = message != null ? message : "";
    running.failure = reason == null ? Records.record("failed", text)
        : Records.record("failed", text, Conversion.termOf(reason));
    throw new OperationFailedException();
  }

  public void await(String guard, Object[] given) {
    Object[] arguments = given != null ? given : new Object[1];
    Activation own = running;
    commit(null, null);
    if (!holds(guard, arguments, own)) {
      suspend("await", DONE, () -> holds(guard, arguments, own));
    }
  }

  public void awaitTime(long milliseconds) {
    suspend("await_time", milliseconds, () -> true);
  }

  public void await(IBlockingCmd command) {
    FutureTask<Void> task = new FutureTask<>(command::exec, null);
    Thread thread = new Thread(() -> {
      task.run();
      retestGuards();
    }, "command");
    thread.setDaemon(true);
    // Not before the operation has let go of the artifact.
    suspend("await", DONE, () -> {
      if (thread.getState() == Thread.State.NEW) {
        thread.start();
      }
      return task.isDone();
    });
    try {
      task.get();
    } catch (ExecutionException | InterruptedException e) {
      throw new IllegalArgumentException("the command threw " + Failure.describe(e.getCause()), e);
    }
  }

  private Literal suspend(String reason, Object detail, BooleanSupplier condition) {
    commit(null, null);
    Activation own = running;
    int holds = lock.getHoldCount();
    releaseTo(0);
    try {
      return Suspensions.suspend(reason, detail, () -> isFree() && condition.getAsBoolean());
    } finally {
      while (lock.getHoldCount() < holds && !suspensions.isDisposed()) {
        lock.lock();
      }
      running = own;
    }
  }

  private static Literal callOf(String name, Object[] given) {
    Object[] arguments = given != null ? given : new Object[1];
    Literal call = new LiteralImpl(name);
    for (Object each : arguments) {
      call.addTerm(Conversion.termOf(each instanceof OpFeedbackParam ? null : each));
    }
    return call.addAnnots(Records.record(JAVA_ARGUMENTS, new ObjectTermImpl(arguments)));
  }

  public void start(String operation, Object[] arguments) {
    Artifacts.add(Records.record("start", atom, callOf(operation, arguments)));
  }

  @SuppressWarnings("unchecked") // A result has whatever type its term has.
  public void call(ArtifactId other, String operation, Object[] arguments)
      throws OperationException {
    Literal step = suspend("call",
        Records.record("call", Conversion.termOf(other), callOf(operation, arguments)), () -> true);
    if (step.getFunctor().equals("#resume after failure")) {
      throw new OperationException(Records.text(step, 1));
    }
    // An artifact in Java has set the results itself.
    for (int index = 0, next = 1; arguments != null && index < arguments.length; index++) {
      if (arguments[index] == null || arguments[index] instanceof OpFeedbackParam) {
        Term value = step.getTerm(next++);
        if (arguments[index] instanceof OpFeedbackParam<?> result && result.get() == null
            && !value.isVar()) {
          ((OpFeedbackParam<Object>) result).set(Conversion.valueOf(value));
        }
      }
    }
  }

  public List<ArtifactId> linked(String port) {
    List<ArtifactId> linked = new ArrayList<>();
    for (Term each : (ListTerm) Engine.ask("linked_artifacts", atom, port)) {
      if (Conversion.idOf(each) instanceof ArtifactId other) {
        linked.add(other);
      }
    }
    return linked;
  }

  public ArtifactId make(String name, String type, Object[] arguments) throws OperationException {
    return (ArtifactId) Conversion.idOf(ask("make_artifact", atom, name, callOf(type, arguments)));
  }

  public ArtifactId lookUp(String name) throws OperationException {
    return (ArtifactId) Conversion.idOf(ask("look_up_artifact", atom, name));
  }

  public void dispose(ArtifactId other) throws OperationException {
    ask("dispose_artifact", atom, Conversion.termOf(other));
  }

  private static Term ask(String request, Object... fields) throws OperationException {
    try {
      return Engine.ask(request, fields);
    } catch (IllegalStateException e) {
      throw new OperationException(e.getMessage());
    }
  }

  public void beginSession() {
    acquire();
  }

  public void endSession(boolean hasSucceeded) {
    try {
      if (hasSucceeded) {
        commit(null, null);
      } else {
        properties.rollBack();
      }
    } finally {
      release();
      retestGuards();
    }
  }

  private void retestGuards() {
    Artifacts.retestGuards(atom);
  }
}
