package jason.mas2j;

import java.io.File;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One entry under {@code agents:}. */
public class AgentParameters implements Serializable {
  public String name;
  public ClassParameters agClass;
  public ClassParameters bbClass;

  private String source;
  private String host;
  private int instances = 1;
  private final Map<String, String> options = new LinkedHashMap<>();
  private final List<String> architectures = new ArrayList<>();

  public String getAgName() {
    return name;
  }

  public URI getSource() {
    return URI.create(getSourceAsFile().getPath().replace(" ", "%20"));
  }

  public File getSourceAsFile() {
    return new File(source != null ? source.replace('\\', '/') : name + ".asl");
  }

  public void setSource(String file) {
    source = file;
  }

  public int getNbInstances() {
    return instances;
  }

  public void setNbInstances(int instances) {
    this.instances = instances;
  }

  public String getHost() {
    return host;
  }

  public void setHost(String host) {
    this.host = host;
  }

  public ClassParameters getBBClass() {
    return bbClass;
  }

  public void addArchClass(String... names) {
    architectures.addAll(Arrays.asList(names));
  }

  public List<String> getAgArchClasses() {
    return architectures;
  }

  public void addOption(String key, String value) {
    options.put(key, value);
  }

  /** As it is written. Null if there is none. */
  public String getOption(String key) {
    return options.get(key);
  }

  public Map<String, String> getOptions() {
    return options;
  }

  @Override
  public String toString() {
    return name + " " + getSourceAsFile() + (instances != 1 ? " #" + instances : "") + ";";
  }
}
