package jason.mas2j.parser;

import conatus.Experiment;
import conatus.syntax.Lexer;
import jason.mas2j.AgentParameters;
import jason.mas2j.ClassParameters;
import jason.mas2j.MAS2JProject;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Reads a project file, for an environment that wants to know its agents in advance. */
public class mas2j {
  private static final Pattern TOKEN = Pattern.compile(
      "//[^\n]*|(?s:/\\*.*?\\*/)|(\"(?:[^\"\\\\\n]|\\\\.)*+\"|[\\w.\\-/\\\\&&[^/]]"
      + "(?:[\\w.\\-\\\\]|/(?![/*]))*+|\\S)");

  private final List<String> tokens = new ArrayList<>();
  private int next;

  public mas2j(InputStream source) {
    this(new InputStreamReader(source, StandardCharsets.UTF_8));
  }

  public mas2j(Reader source) {
    TOKEN.matcher(Lexer.textOf(source)).results().map(each -> each.group(1))
        .filter(Objects::nonNull).forEach(tokens::add);
  }

  public MAS2JProject mas() throws ParseException {
    MAS2JProject project = new MAS2JProject();
    expect("MAS");
    project.setSocName(take());
    expect("{");
    while (!skip("}")) {
      String section = take();
      expect(":");
      switch (section) {
        case "infrastructure" -> project.setInfrastructure(classCall());
        case "environment" -> project.setEnvClass(classCall());
        case "executionControl" -> project.setControlClass(classCall());
        default -> { }
      }
      while (!peek(0).equals("}") && !peek(1).equals(":")) {
        if (section.equals("agents")) {
          project.addAgent(agent());
        } else {
          take();
        }
      }
    }
    return project;
  }

  private AgentParameters agent() throws ParseException {
    AgentParameters agent = new AgentParameters();
    agent.name = take();
    while (!skip(";")) {
      String word = take();
      switch (word) {
        case "[", "," -> option(agent);
        case "]" -> { }
        case "#" -> agent.setNbInstances(count());
        case "at" -> agent.setHost(ClassParameters.unquoted(take()));
        case "agentClass" -> agent.agClass = classCall();
        case "beliefBaseClass" -> agent.bbClass = classCall();
        case "agentArchClass" -> agent.addArchClass(classCall().getClassName());
        default -> agent.setSource(ClassParameters.unquoted(word));
      }
    }
    return agent;
  }

  private void option(AgentParameters agent) throws ParseException {
    String key = take();
    expect("=");
    agent.addOption(key, take());
  }

  /** It may be the name of one of the run's parameters. */
  private int count() throws ParseException {
    String count = take();
    return (int) (count.matches("\\d+") ? Double.parseDouble(count) : Experiment.number(count));
  }

  private ClassParameters classCall() throws ParseException {
    ClassParameters call = new ClassParameters(take());
    if (skip("(")) {
      while (!skip(")")) {
        call.addParameter(argument());
        skip(",");
      }
    }
    return call;
  }

  private String argument() throws ParseException {
    StringBuilder text = new StringBuilder();
    for (int depth = 0; depth > 0 || !peek(0).equals(",") && !peek(0).equals(")");) {
      String token = take();
      depth += "([".contains(token) ? 1 : ")]".contains(token) ? -1 : 0;
      text.append(token);
    }
    return text.toString();
  }

  private String peek(int ahead) {
    return next + ahead < tokens.size() ? tokens.get(next + ahead) : "";
  }

  private String take() throws ParseException {
    if (next == tokens.size()) {
      throw new ParseException("the project file ends too soon");
    }
    return tokens.get(next++);
  }

  private boolean skip(String token) {
    boolean isThere = peek(0).equals(token);
    next += isThere ? 1 : 0;
    return isThere;
  }

  private void expect(String token) throws ParseException {
    if (!skip(token)) {
      throw new ParseException("expected '" + token + "', but found '" + peek(0) + "'");
    }
  }
}
