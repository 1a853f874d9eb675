package conatus.build;

import conatus.artifacts.OperationTable;
import conatus.bridge.Records;
import conatus.loader.Calls;
import conatus.loader.ClassFile;
import jason.asSyntax.Term;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists the operations of artifacts, and finds which may wait. Those that cannot run faster. */
final class ArtifactSurvey {
  private static final Set<String> WAITS =
      Set.of("await", "await_time", "execLinkedOp", "delay", "sleep");

  // By name and type alone, so that a method stands for all that override it.
  private final Set<String> waiting = new HashSet<>();
  private boolean hasWaitingCallbacks;

  ArtifactSurvey(Collection<ClassFile> files) {
    Map<ClassFile, Map<String, List<Calls.Call>>> calls = new HashMap<>();
    files.forEach(each -> calls.put(each, Calls.in(each)));
    for (int known = -1; known < waiting.size() + (hasWaitingCallbacks ? 1 : 0);) {
      known = waiting.size() + (hasWaitingCallbacks ? 1 : 0);
      calls.forEach((file, methods) -> methods.forEach((method, made) -> {
        if (made.stream().anyMatch(this::mayWait)) {
          waiting.add(method);
          hasWaitingCallbacks |= method.startsWith("lambda$") || file.name().contains("$");
        }
      }));
    }
  }

  private boolean mayWait(Calls.Call call) {
    ClassFile.Member method = call.method();
    return WAITS.contains(method.name()) || waiting.contains(method.name() + method.type())
        || hasWaitingCallbacks && call.isThroughInterface();
  }

  /** Each is operation(Name, Parameters, TakesMore, Signature, HasGuard, MayWait). */
  List<Term> operationsOf(Class<?> type) {
    List<Term> all = new ArrayList<>();
    for (Method each : OperationTable.of(type).operations()) {
      String descriptor = MethodType.methodType(each.getReturnType(), each.getParameterTypes())
          .toMethodDescriptorString();
      all.add(Records.record("operation", each.getName(), each.getParameterCount(),
          each.isVarArgs(), OperationTable.describe(each), !OperationTable.guardOf(each).isEmpty(),
          waiting.contains(each.getName() + descriptor)));
    }
    return all;
  }
}
