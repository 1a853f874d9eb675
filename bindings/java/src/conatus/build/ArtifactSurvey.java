package conatus.build;

import conatus.artifacts.OperationTable;
import conatus.bridge.Records;
import conatus.loader.Calls;
import conatus.loader.ClassFile;
import jason.asSyntax.Term;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Lists the operations of artifacts, and finds which may wait. Those that cannot run faster. */
final class ArtifactSurvey {
  private static final Set<String> WAITS = Set.of("execLinkedOp", "delay");
  private static final Pattern TAKES_CALLBACK =
      Pattern.compile("java/util/function/|/(Runnable|Callable|Comparator);");

  private final Set<String> own;
  private final boolean hasThreads;
  // By name and type alone, so that a method stands for all that override it.
  private final Set<String> waiting = new HashSet<>();
  private final Map<ClassFile.Member, Boolean> waitsItself = new HashMap<>();
  private boolean hasWaitingCallbacks;

  /** {@code files} are the project's classes, by name. */
  ArtifactSurvey(Map<String, ClassFile> files, boolean hasThreads) {
    this.own = files.keySet();
    this.hasThreads = hasThreads;
    Map<ClassFile, Map<String, List<Calls.Call>>> calls = new HashMap<>();
    List<ClassFile.Member> callbacks = new ArrayList<>();
    for (ClassFile each : files.values()) {
      calls.put(each, Calls.in(each));
      callbacks.addAll(each.callbacks());
    }
    for (int known = -1; known < waiting.size() + (hasWaitingCallbacks ? 1 : 0);) {
      known = waiting.size() + (hasWaitingCallbacks ? 1 : 0);
      calls.forEach((file, methods) -> methods.forEach((method, made) -> {
        if (made.stream().anyMatch(each -> mayWait(each.method()) || mayCallBack(each))) {
          waiting.add(method);
          hasWaitingCallbacks |= file.name().contains("$");
        }
      }));
      hasWaitingCallbacks |= callbacks.stream().anyMatch(this::mayWait);
    }
  }

  private boolean mayWait(ClassFile.Member method) {
    return waiting.contains(method.name() + method.type()) || waitsItself.computeIfAbsent(method,
        each -> WAITS.contains(each.name()) || Habits.mayWait(each, own));
  }

  private boolean mayCallBack(Calls.Call call) {
    return hasWaitingCallbacks
        && (call.isThroughInterface() || TAKES_CALLBACK.matcher(call.method().type()).find());
  }

  /** Each is operation(Name, Parameters, TakesMore, Signature, HasGuard, MayWait). */
  List<Term> operationsOf(Class<?> type) {
    List<Term> all = new ArrayList<>();
    for (Method each : OperationTable.of(type).operations()) {
      String descriptor = MethodType.methodType(each.getReturnType(), each.getParameterTypes())
          .toMethodDescriptorString();
      // With threads, each has to wait until no session or blocked operation has the artifact.
      boolean hasGuard = hasThreads || !OperationTable.guardOf(each).isEmpty();
      all.add(Records.record("operation", each.getName(), each.getParameterCount(),
          each.isVarArgs(), OperationTable.describe(each), hasGuard,
          waiting.contains(each.getName() + descriptor)));
    }
    return all;
  }
}
