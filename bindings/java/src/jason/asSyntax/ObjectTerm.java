package jason.asSyntax;

/** Any Java object, which agents can hold, compare and pass on. */
public interface ObjectTerm extends Term {
  Object getObject();
}
