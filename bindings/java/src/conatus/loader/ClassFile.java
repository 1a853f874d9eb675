package conatus.loader;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** As much of a class file as it takes to see what the class calls, and to change that. */
public final class ClassFile {
  /**
   * A field or a method that the class uses.
   *
   * @param owner such as java/lang/Thread
   * @param name such as sleep
   * @param type such as (J)V
   */
  public record Member(String owner, String name, String type) {}

  private static final int UTF8 = 1;
  private static final int CLASS = 7;
  private static final int FIELD = 9;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;
  private static final int NAME_AND_TYPE = 12;
  private static final int METHOD_HANDLE = 15;
  // The bytes that follow each tag of the constant pool. Those of a text have their own count.
  private static final int[] SIZES =
      {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
  private static final int HEADER = 8;
  private static final String IDLE_METHODS =
      "(get|is|has|contains|print).*|equals|size|peek|currentTimeMillis|nanoTime";

  private final byte[] header;
  private final List<byte[]> pool = new ArrayList<>(); // Each with its tag. Some places are unused.
  private final ByteBuffer rest;

  public ClassFile(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes).position(HEADER);
    header = Arrays.copyOf(bytes, HEADER);
    pool.add(new byte[0]);
    for (int count = in.getChar(); pool.size() < count;) {
      int tag = in.get(in.position());
      byte[] entry = new byte[1 + SIZES[tag] + (tag == UTF8 ? in.getChar(in.position() + 1) : 0)];
      in.get(entry);
      pool.add(entry);
      if (SIZES[tag] == Long.BYTES) {
        pool.add(new byte[0]);
      }
    }
    rest = ByteBuffer.wrap(Arrays.copyOfRange(bytes, in.position(), bytes.length));
  }

  public byte[] bytes() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(header);
    out.writeBytes(ByteBuffer.allocate(2).putChar((char) pool.size()).array());
    for (byte[] entry : pool) {
      out.writeBytes(entry);
    }
    out.writeBytes(rest.array());
    return out.toByteArray();
  }

  /** Such as my/World. */
  public String name() {
    return className(rest.getChar(2));
  }

  public String superName() {
    return rest.getChar(4) != 0 ? className(rest.getChar(4)) : "";
  }

  public List<String> interfaces() {
    List<String> names = new ArrayList<>();
    while (names.size() < rest.getChar(6)) {
      names.add(className(rest.getChar(8 + 2 * names.size())));
    }
    return names;
  }

  /** The members that it uses, by their places in the pool. */
  public Map<Integer, Member> members() {
    Map<Integer, Member> members = new LinkedHashMap<>();
    for (int index = 1; index < pool.size(); index++) {
      int tag = tagAt(index);
      if (tag == FIELD || tag == METHOD || tag == INTERFACE_METHOD) {
        int described = reference(index, 1);
        members.put(index, new Member(className(reference(index, 0)), text(reference(described, 0)),
            text(reference(described, 1))));
      }
    }
    return members;
  }

  /** The members that it makes callbacks of: its lambdas, and those that it names with "::". */
  public List<Member> callbacks() {
    Map<Integer, Member> members = members();
    List<Member> found = new ArrayList<>();
    for (int index = 1; index < pool.size(); index++) {
      if (tagAt(index) == METHOD_HANDLE) {
        found.add(members.get((int) ByteBuffer.wrap(pool.get(index)).getChar(2)));
      }
    }
    return found;
  }

  /** Changes a text wherever it is the whole of a constant, or a class's name in a type. */
  public boolean rename(Map<String, String> names) {
    boolean hasChanged = false;
    for (int index = 1; index < pool.size(); index++) {
      if (tagAt(index) != UTF8) {
        continue;
      }
      String text = text(index);
      String changed = names.getOrDefault(text, text);
      for (Map.Entry<String, String> each : names.entrySet()) {
        changed = changed.replace("L" + each.getKey() + ";", "L" + each.getValue() + ";");
      }
      if (!changed.equals(text)) {
        pool.set(index, textEntry(changed));
        hasChanged = true;
      }
    }
    return hasChanged;
  }

  /** Gives its place in the pool. */
  int addMethod(Member method) {
    int owner = add(CLASS, add(textEntry(method.owner())));
    return add(METHOD, owner,
        add(NAME_AND_TYPE, add(textEntry(method.name())), add(textEntry(method.type()))));
  }

  /** Whether it has a loop that changes nothing, so that only another thread can end it. */
  public boolean hasIdleLoop() {
    Map<Integer, Member> members = members();
    return code().stream().anyMatch(each -> each.hasIdleLoop(
        place -> members.containsKey(place) && members.get(place).name().matches(IDLE_METHODS)));
  }

  List<Code> code() {
    List<Code> all = new ArrayList<>();
    ByteBuffer in = rest.duplicate().position(8 + 2 * rest.getChar(6));
    for (int table = 0; table < 2; table++) { // The fields, and then the methods.
      for (int members = in.getChar(); members > 0; members--) {
        String member = text(in.getChar(in.position() + 2)) + text(in.getChar(in.position() + 4));
        in.position(in.position() + 6);
        for (int attributes = in.getChar(); attributes > 0; attributes--) {
          boolean isCode = text(in.getChar()).equals("Code");
          int size = in.getInt();
          if (isCode) {
            all.add(new Code(member, in.slice(in.position() + 8, in.getInt(in.position() + 4))));
          }
          in.position(in.position() + size);
        }
      }
    }
    return all;
  }

  private int tagAt(int index) {
    return pool.get(index).length > 0 ? pool.get(index)[0] : 0;
  }

  private int reference(int index, int which) {
    return ByteBuffer.wrap(pool.get(index)).getChar(1 + 2 * which);
  }

  private String className(int index) {
    return text(reference(index, 0));
  }

  /** A character to a byte, so that whatever it holds is written back as it was. */
  private String text(int index) {
    return new String(pool.get(index), 3, pool.get(index).length - 3, StandardCharsets.ISO_8859_1);
  }

  private static byte[] textEntry(String text) {
    return ByteBuffer.allocate(3 + text.length()).put((byte) UTF8).putChar((char) text.length())
        .put(text.getBytes(StandardCharsets.ISO_8859_1)).array();
  }

  private int add(int tag, int... references) {
    ByteBuffer entry = ByteBuffer.allocate(1 + 2 * references.length).put((byte) tag);
    for (int each : references) {
      entry.putChar((char) each);
    }
    return add(entry.array());
  }

  private int add(byte[] entry) {
    pool.add(entry);
    return pool.size() - 1;
  }
}
