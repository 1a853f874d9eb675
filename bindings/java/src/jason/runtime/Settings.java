package jason.runtime;

import jason.mas2j.ClassParameters;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.logging.Level;

/** An agent's options, as in {@code bob [verbose=2, size="large"]}. */
public class Settings implements Serializable {
  public static final String INIT_BELS = "beliefs";
  public static final String INIT_GOALS = "goals";

  private final Map<String, Object> options = new LinkedHashMap<>();

  public void addOption(String key, Object value) {
    options.put(key, value);
  }

  public void setOptions(Map<String, Object> more) {
    options.putAll(more);
  }

  public Map<String, Object> getUserParameters() {
    return options;
  }

  /** Without quotes. Null if there is none. */
  public String getUserParameter(String key) {
    return options.get(key) != null ? ClassParameters.unquoted(options.get(key).toString()) : null;
  }

  public Object removeUserParameter(String key) {
    return options.remove(key);
  }

  /** -1 if it is not set. */
  public int verbose() {
    return options.containsKey("verbose") ? Integer.parseInt(getUserParameter("verbose")) : -1;
  }

  public Level logLevel() {
    return verbose() == 0 ? Level.WARNING : verbose() == 2 ? Level.FINE : Level.INFO;
  }
}
