package jason.asSyntax;

import conatus.syntax.Parser;
import jason.asSemantics.Unifier;
import java.util.HashMap;
import java.util.Map;

/** What all terms do alike. It has no variables. */
public abstract class DefaultTerm implements Term {
  protected SourceInfo srcInfo;

  /** Gives null, and a warning, if the text is no term. */
  public static Term parse(String text) {
    return Parser.readLeniently(text, "a term", Parser::formula);
  }

  @Override
  public boolean isGround() {
    return true;
  }

  @Override
  public boolean hasVar(VarTerm variable, Unifier unifier) {
    Map<VarTerm, Integer> counts = new HashMap<>();
    (unifier != null ? capply(unifier) : this).countVars(counts);
    return counts.containsKey(variable);
  }

  @Override
  public void countVars(Map<VarTerm, Integer> counts) {}

  @Override
  public abstract Term clone();

  protected abstract int calcHashCode();

  @Override
  public int hashCode() {
    return calcHashCode();
  }

  /** Does nothing, since a hash code is never kept. */
  public void resetHashCodeCache() {}

  @Override
  public int compareTo(Term other) {
    return TermOrder.compare(this, other);
  }

  @Override
  public boolean subsumes(Term other) {
    Unifier unifier = new Unifier();
    return unifier.unifies(this, other) && other.capply(unifier).equals(other);
  }

  @Override
  public Term capply(Unifier unifier) {
    return clone();
  }

  @Override
  public Term cloneNS(Atom namespace) {
    return clone();
  }

  @Override
  public SourceInfo getSrcInfo() {
    return srcInfo;
  }

  @Override
  public void setSrcInfo(SourceInfo place) {
    srcInfo = place;
  }

  public String getErrorMsg() {
    return srcInfo != null ? srcInfo.toString() : "";
  }
}
