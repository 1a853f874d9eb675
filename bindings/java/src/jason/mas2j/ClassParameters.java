package jason.mas2j;

import jason.asSyntax.Structure;
import jason.asSyntax.Term;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** A class's name with its arguments, as a project file has them. */
public class ClassParameters implements Serializable {
  private String className;
  private final List<String> parameters = new ArrayList<>();

  public ClassParameters() {}

  public ClassParameters(String className) {
    this.className = className;
  }

  public ClassParameters(Structure call) {
    this(call.getFunctor());
    for (Term each : call.getTermsArray()) {
      parameters.add(each.toString());
    }
  }

  public static String unquoted(String text) {
    boolean isQuoted = text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
    return isQuoted ? text.substring(1, text.length() - 1) : text;
  }

  public String getClassName() {
    return className;
  }

  public void setClassName(String className) {
    this.className = className;
  }

  public void addParameter(String parameter) {
    parameters.add(parameter);
  }

  /** Strings keep their quotes here. */
  public Collection<String> getParameters() {
    return parameters;
  }

  public String getParameter(int index) {
    return index < parameters.size() ? parameters.get(index) : null;
  }

  public boolean hasParameter(String parameter) {
    return parameters.contains(parameter);
  }

  public boolean hasParameters() {
    return !parameters.isEmpty();
  }

  /** Without quotes. */
  public String[] getParametersArray() {
    String[] all = parameters.toArray(new String[0]);
    for (int index = 0; index < all.length; index++) {
      all[index] = unquoted(all[index]);
    }
    return all;
  }

  @Override
  public String toString() {
    return className + (hasParameters() ? "(" + String.join(",", parameters) + ")" : "");
  }
}
