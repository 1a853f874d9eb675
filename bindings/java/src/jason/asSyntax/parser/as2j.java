package jason.asSyntax.parser;

import conatus.syntax.Lexer;
import conatus.syntax.Parser;
import jason.JasonException;
import jason.asSemantics.Agent;
import jason.asSyntax.Literal;
import jason.asSyntax.Plan;
import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;

/** Reads AgentSpeak from a stream. It takes no directives. */
public class as2j {
  private final Parser parser;

  public as2j(InputStream source) {
    this(new InputStreamReader(source, StandardCharsets.UTF_8));
  }

  public as2j(Reader source) {
    parser = new Parser(Lexer.textOf(source));
  }

  /** Adds the initial beliefs, goals and plans to an agent. */
  public boolean agent(Agent agent) throws ParseException, JasonException {
    parser.program(agent);
    return false;
  }

  public Term term() throws ParseException {
    return parser.formula();
  }

  public Literal literal() throws ParseException {
    return parser.wholeLiteral();
  }

  public Trigger trigger() throws ParseException {
    return parser.trigger();
  }

  public Plan plan() throws ParseException {
    return parser.plan();
  }
}
