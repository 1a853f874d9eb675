package cartago;

import java.io.Serializable;

/** The arguments of an artifact's init. */
public class ArtifactConfig implements Serializable {
  public static final ArtifactConfig DEFAULT_CONFIG = new ArtifactConfig();

  private final Object[] values;

  public ArtifactConfig(Object... values) {
    this.values = values;
  }

  public Object[] getValues() {
    return values;
  }
}
