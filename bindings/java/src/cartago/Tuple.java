package cartago;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.Collectors;

/** A name with values, which agents see as a structure. */
public class Tuple implements Serializable {
  private final String label;
  private final Object[] contents;

  public Tuple(String label, Object... contents) {
    this.label = label;
    this.contents = contents != null ? contents : new Object[0];
  }

  public String getLabel() {
    return label;
  }

  public int getNArgs() {
    return contents.length;
  }

  public Object[] getContents() {
    return contents;
  }

  public Object getContent(int index) {
    return contents[index];
  }

  public int intContent(int index) {
    return ((Number) contents[index]).intValue();
  }

  public double doubleContent(int index) {
    return ((Number) contents[index]).doubleValue();
  }

  public boolean booleanContent(int index) {
    return (Boolean) contents[index];
  }

  public String stringContent(int index) {
    return (String) contents[index];
  }

  @Override
  public String toString() {
    return contents.length == 0 ? label : Arrays.stream(contents).map(String::valueOf)
        .collect(Collectors.joining(",", label + "(", ")"));
  }
}
