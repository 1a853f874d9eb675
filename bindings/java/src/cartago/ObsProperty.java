package cartago;

import conatus.artifacts.PropertyTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An observable property. Observers see a change when the operation ends, waits or signals. */
public class ObsProperty {
  private final PropertyTable table;
  private final long id;
  private final String name;
  private Object[] values;
  private List<Object> annotations;

  /** Artifacts get one from {@code defineObsProperty}. */
  public ObsProperty(PropertyTable table, long id, String name, Object[] values) {
    this.table = table;
    this.id = id;
    this.name = name;
    this.values = values;
  }

  public long getId() {
    return id;
  }

  public String getName() {
    return name;
  }

  public Object getValue() {
    return values[0];
  }

  public Object getValue(int index) {
    return values[index];
  }

  public Object[] getValues() {
    return values;
  }

  public int intValue() {
    return intValue(0);
  }

  public int intValue(int index) {
    return ((Number) values[index]).intValue();
  }

  public long longValue() {
    return longValue(0);
  }

  public long longValue(int index) {
    return ((Number) values[index]).longValue();
  }

  public float floatValue() {
    return floatValue(0);
  }

  public float floatValue(int index) {
    return ((Number) values[index]).floatValue();
  }

  public double doubleValue() {
    return doubleValue(0);
  }

  public double doubleValue(int index) {
    return ((Number) values[index]).doubleValue();
  }

  public boolean booleanValue() {
    return booleanValue(0);
  }

  public boolean booleanValue(int index) {
    return (Boolean) values[index];
  }

  public char charValue() {
    return charValue(0);
  }

  public char charValue(int index) {
    return (Character) values[index];
  }

  public String stringValue() {
    return stringValue(0);
  }

  public String stringValue(int index) {
    return values[index].toString();
  }

  public void updateValue(Object value) {
    updateValue(0, value);
  }

  public void updateValue(int index, Object value) {
    Object[] changed = Arrays.copyOf(values, values.length, Object[].class);
    changed[index] = value;
    updateValues(changed);
  }

  public void updateValues(Object... changed) {
    table.noteUpdate(this);
    values = changed != null ? changed : new Object[1];
  }

  public void addAnnot(Object annotation) {
    if (annotations == null) {
      annotations = new ArrayList<>();
    }
    annotations.add(annotation);
  }

  /** Null if it has none. */
  public List<Object> getAnnots() {
    return annotations;
  }

  public boolean hasAnnots() {
    return annotations != null && !annotations.isEmpty();
  }

  /** Null fits any value. */
  public boolean match(String wantedName, Object... wanted) {
    boolean fits = name.equals(wantedName) && values.length == wanted.length;
    for (int index = 0; fits && index < wanted.length; index++) {
      fits = wanted[index] == null || values[index] == null || values[index].equals(wanted[index]);
    }
    return fits;
  }

  @Override
  public String toString() {
    return new Tuple(name, values).toString();
  }
}
