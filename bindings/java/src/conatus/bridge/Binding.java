package conatus.bridge;

import jason.asSyntax.Term;
import jason.asSyntax.VarTerm;
import java.io.Serializable;

/**
 * A variable's value, and through {@code older} all of a unifier's earlier ones. None ever changes,
 * so unifiers can share them.
 *
 * @param variable has no annotations, and is not negated
 * @param value may be another variable
 * @param older null for the first
 * @param count how many there are, with this one
 */
public record Binding(VarTerm variable, Term value, Binding older, int count)
    implements Serializable {
  public Binding(VarTerm variable, Term value, Binding older) {
    this(variable, value, older, older != null ? older.count + 1 : 1);
  }
}
