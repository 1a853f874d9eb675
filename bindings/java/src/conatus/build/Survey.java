package conatus.build;

import cartago.Artifact;
import conatus.bridge.Failure;
import conatus.bridge.Overrides;
import conatus.bridge.Records;
import conatus.loader.ClassFile;
import jason.architecture.AgArch;
import jason.asSemantics.Agent;
import jason.asSemantics.ArithFunction;
import jason.asSemantics.CircumstanceListener;
import jason.asSemantics.InternalAction;
import jason.asSyntax.Term;
import jason.asSyntax.directives.Directive;
import jason.bb.BeliefBase;
import jason.bb.ChainBB;
import jason.bb.ChainBBAdapter;
import jason.bb.DefaultBeliefBase;
import jason.bb.IndexedBB;
import jason.bb.TextPersistentBB;
import jason.environment.Environment;
import jason.environment.TimeSteppedEnvironment;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Finds out what a project's classes are for, and what their code may do. */
final class Survey {
  private static final List<Class<?>> BASES = List.of(InternalAction.class, ArithFunction.class,
      Environment.class, Agent.class, AgArch.class, BeliefBase.class, Directive.class,
      Artifact.class);
  private static final List<Class<?>> BUILT_IN = List.of(Environment.class,
      TimeSteppedEnvironment.class, ChainBB.class, IndexedBB.class, TextPersistentBB.class,
      cartago.new_obj.class, cartago.invoke_obj.class, cartago.array_to_list.class);
  // Jason would call an override of one of these, and conatus would not.
  private static final Map<Class<?>, List<String>> NEVER_CALLED = Map.of(
      Agent.class, List.of("abolish(2)", "getIA(1)", "selectAction", "relevantPlans",
          "applicablePlans", "killAcc", "load", "loadAgSrc", "loadInitialAS", "loadKqmlPlans",
          "parseAS", "addInitialBelsInBB", "addInitialGoalsInTS", "initAg(1)", "initAg(4)"),
      AgArch.class, List.of("act(2)"),
      BeliefBase.class, Overrides.QUERIES,
      CircumstanceListener.class, List.of("eventAdded", "intentionExecuting", "intentionResumed",
          "intentionSuspended", "intentionWaiting"),
      Directive.class, List.of("begin(2)", "end(2)"));
  private static final int MANY_ARGUMENTS = 32;

  private final ClassLoader loader;
  private final List<Source> sources;
  private final Map<String, Term> classes = new LinkedHashMap<>();
  private final Habits habits = new Habits();
  private ArtifactSurvey artifacts;

  Survey(ClassLoader loader, List<Source> sources) {
    this.loader = loader;
    this.sources = sources;
  }

  /** Whether it is a copy of Jason or CArtAgO, or no jar at all. */
  static boolean isLeftOut(Path entry) {
    if (Files.isDirectory(entry)) {
      return false;
    }
    try (JarFile jar = new JarFile(entry.toFile())) {
      return jar.getEntry("jason/asSyntax/Term.class") != null
          || jar.getEntry("cartago/Artifact.class") != null;
    } catch (IOException e) {
      return true;
    }
  }

  static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  /** As conatus.bridge.Manifest describes it. */
  Term manifest(List<Path> classPath, Map<Source, List<Problem>> rejected) throws IOException {
    List<List<ClassFile>> entries = new ArrayList<>();
    for (Path entry : classPath) {
      List<ClassFile> files = isLeftOut(entry) ? List.of() : classesIn(entry);
      boolean isProjects = entry == classPath.get(0) || files.stream().anyMatch(Survey::usesJason);
      entries.add(isProjects ? files : List.of());
    }
    Map<String, ClassFile> own = new LinkedHashMap<>();
    entries.forEach(files -> files.forEach(each -> own.putIfAbsent(each.name(), each)));
    for (ClassFile each : own.values()) {
      habits.add(each, own.keySet());
    }
    Linkage linkage = new Linkage(loader, own);
    artifacts = new ArtifactSurvey(own, habits.hasThreads());
    own.keySet().forEach(each -> describe(each.replace('/', '.'), linkage));
    BUILT_IN.forEach(each -> describe(each.getName(), linkage));

    List<Term> warnings = new ArrayList<>();
    sources.forEach(each -> each.doubt().ifPresent(doubt -> warnings.add(doubt.term())));
    rejected.forEach((source, problems) -> {
      classes.putIfAbsent(source.className(), entry(source.className(), "", 0, problems));
      Problem first = problems.get(0);
      warnings.add(new Problem(first.source(), first.line(), first.column(),
          source.className() + " is left out, since it does not compile: " + first.message(),
          first.help()).term());
    });
    return Records.record("manifest", classes.values(), warnings, habits.waiting(),
        habits.hasThreads(), habits.sensesOutside(), habits.hasListeners());
  }

  private static boolean usesJason(ClassFile file) {
    return file.members().values().stream()
        .anyMatch(each -> each.owner().startsWith("jason/") || each.owner().startsWith("cartago/"));
  }

  private static List<ClassFile> classesIn(Path entry) throws IOException {
    try (FileSystem jar = Files.isDirectory(entry) ? null : FileSystems.newFileSystem(entry);
        Stream<Path> all = Files.walk(jar != null ? jar.getPath("/") : entry)) {
      List<ClassFile> files = new ArrayList<>();
      for (Path each : all.filter(file -> file.toString().endsWith(".class")).sorted().toList()) {
        files.add(new ClassFile(Files.readAllBytes(each)));
      }
      return files;
    }
  }

  private void describe(String name, Linkage linkage) {
    try {
      Class<?> type = Class.forName(name, false, loader);
      Class<?> base = BASES.stream().filter(each -> each.isAssignableFrom(type)).findFirst()
          .orElse(Object.class);
      List<Problem> problems = base != Object.class ? refusals(type, base, linkage) : List.of();
      boolean isFunction = base == ArithFunction.class && problems.isEmpty();
      Object detail = base == Artifact.class ? artifacts.operationsOf(type) : 0;
      classes.put(name,
          entry(name, base.getName(), isFunction ? functionOf(type) : detail, problems));
    } catch (ReflectiveOperationException | LinkageError | RuntimeException e) {
      classes.put(name, entry(name, "", 0, List.of(new Problem(-1, 0, 0,
          "cannot load the class " + name + ": " + Failure.describe(e), Problem.SEE_MANUAL))));
    }
  }

  private static Term entry(String name, String base, Object function, List<Problem> problems) {
    return Records.record("class", name, base, function,
        problems.stream().map(Problem::term).toList());
  }

  /** function(Name, Fewest, Most, TakesVariables). Most is -1 if there is no end to them. */
  private static Term functionOf(Class<?> type) throws ReflectiveOperationException {
    ArithFunction function = (ArithFunction) instanceOf(type);
    List<Integer> arities = Stream.iterate(0, each -> each <= MANY_ARGUMENTS, each -> each + 1)
        .filter(function::checkArity).toList();
    int most = arities.isEmpty() ? 0 : arities.get(arities.size() - 1);
    return Records.record("function", function.getName(), arities.isEmpty() ? 0 : arities.get(0),
        most < MANY_ARGUMENTS ? most : -1, function.allowUngroundTerms());
  }

  private List<Problem> refusals(Class<?> type, Class<?> base, Linkage linkage)
      throws ClassNotFoundException {
    List<Problem> problems = new ArrayList<>();
    if (base == BeliefBase.class && !DefaultBeliefBase.class.isAssignableFrom(type)
        && !ChainBBAdapter.class.isAssignableFrom(type)) {
      problems.add(new Problem(-1, 0, 0, type.getName() + " keeps beliefs itself, and conatus "
          + "cannot query them there", "extend jason.bb.DefaultBeliefBase or ChainBBAdapter"));
      return problems;
    }
    addIgnoredOverrides(type, base, problems);
    for (ClassFile each : linkage.reachedFrom(type.getName())) {
      if (each.interfaces().contains("jason/asSemantics/CircumstanceListener")) {
        addIgnoredOverrides(Class.forName(each.name().replace('/', '.'), false, loader),
            CircumstanceListener.class, problems);
      }
    }
    for (String missing : linkage.missingFrom(type.getName())) {
      problems.add(new Problem(-1, 0, 0, missing + ", which conatus does not have",
          Problem.SEE_MANUAL));
    }
    problems.sort(Comparator.comparing(Problem::line).thenComparing(Problem::message));
    return problems;
  }

  private void addIgnoredOverrides(Class<?> type, Class<?> base, List<Problem> problems) {
    List<String> refused = NEVER_CALLED.getOrDefault(base, List.of());
    for (Class<?> each = type; each != null && each.getClassLoader() == loader;
        each = each.getSuperclass()) {
      for (Method method : each.getDeclaredMethods()) {
        if (!Modifier.isPrivate(method.getModifiers()) && !method.isSynthetic()
            && (refused.contains(method.getName())
                || refused.contains(method.getName() + "(" + method.getParameterCount() + ")"))) {
          problems.add(refusal(method, base));
        }
      }
    }
  }

  private Problem refusal(Method method, Class<?> base) {
    String owner = method.getDeclaringClass().getName();
    String message = owner + " overrides " + base.getName() + "." + method.getName()
        + ", which conatus would never call";
    return sources.stream().filter(each -> each.className().equals(owner.split("\\$")[0]))
        .findFirst()
        .map(source -> source.problemAt(method.getName(), message, Problem.SEE_MANUAL))
        .orElse(new Problem(-1, 0, 0, message, Problem.SEE_MANUAL));
  }
}
