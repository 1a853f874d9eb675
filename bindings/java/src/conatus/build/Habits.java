package conatus.build;

import conatus.loader.ClassFile;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** What a project's code may do, going by what it calls. A doubt counts as a yes. */
final class Habits {
  // Each is matched against the start of such as java/lang/Thread.sleep.
  private static final String WAITS_FOR_OUTSIDE =
      "java/lang/(Process|System\\.(in|console)$)|java/(net|sql|rmi)/|java/nio/channels/"
      + "|javax/swing/J(OptionPane|Dialog|FileChooser)";
  private static final Pattern WAITS = Pattern.compile(WAITS_FOR_OUTSIDE
      + "|.*\\.(sleep|wait|await\\w*|acquire\\w*|park\\w*|invokeAndWait|onSpinWait|yield)$"
      + "|java/lang/Thread\\.join"
      + "|java/util/concurrent/(?!atomic/|Concurrent|CopyOnWrite|ThreadLocalRandom|TimeUnit)"
      + "|jason/environment/\\w+\\.executor$");
  // What these read may be a socket or the keyboard.
  private static final Pattern READS =
      Pattern.compile("java/io/\\w+\\.(read|lines)|java/util/Scanner\\.(next|hasNext)");
  private static final Pattern STARTS_THREADS = Pattern.compile(
      "java/lang/Thread|java/util/Timer|java/awt/|javax/|.*GridWorldView|.*GUIArtifact"
      + "|jason/asSemantics/ConcurrentInternalAction");
  private static final Pattern SENSES = Pattern.compile(WAITS_FOR_OUTSIDE
      + "|java/lang/System\\.(currentTimeMillis|nanoTime)|java/time/|java/util/(Date|Calendar)"
      + "|java/io/File|java/nio/file/");
  // An operation waits for a guard or a time in its turn, and so needs no watching.
  private static final Set<String> ARTIFACT_WAITS =
      Set.of("await(Ljava/lang/String;[Ljava/lang/Object;)V", "await_time(J)V");
  private static final Pattern KNOWN =
      Pattern.compile("javax?/|jason/|cartago/|jaca/|c4jason/|conatus/|\\[");

  private final Set<String> waiting = new TreeSet<>();
  private boolean startsThreads;
  private boolean senses;
  private boolean listens;

  /** {@code own} are the project's classes. Any library but Java's may do anything. */
  void add(ClassFile file, Set<String> own) {
    if (file.hasIdleLoop()) {
      waiting.add(file.name().replace('/', '.'));
    }
    for (ClassFile.Member each : file.members().values()) {
      String used = each.owner() + "." + each.name();
      if (WAITS.matcher(used).lookingAt() && !ARTIFACT_WAITS.contains(each.name() + each.type())) {
        waiting.add(file.name().replace('/', '.'));
      } else if (!own.contains(each.owner()) && !KNOWN.matcher(used).lookingAt()) {
        waiting.add(each.owner().replace('/', '.'));
        senses = true;
      }
      startsThreads |= STARTS_THREADS.matcher(used).lookingAt();
      senses |= SENSES.matcher(used).lookingAt();
      listens |= used.matches("jason/.*\\.add(Goal|Event|Msg)Listener");
    }
  }

  /** Whether a call may wait, other than by running the project's own code. */
  static boolean mayWait(ClassFile.Member method, Set<String> own) {
    String used = method.owner() + "." + method.name();
    return WAITS.matcher(used).lookingAt() || READS.matcher(used).lookingAt()
        || !own.contains(method.owner()) && !KNOWN.matcher(used).lookingAt();
  }

  Set<String> waiting() {
    return waiting;
  }

  boolean hasThreads() {
    return startsThreads || senses || !waiting.isEmpty();
  }

  boolean hasListeners() {
    return listens;
  }

  boolean sensesOutside() {
    return senses;
  }
}
