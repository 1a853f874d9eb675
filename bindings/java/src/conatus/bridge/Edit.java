package conatus.bridge;

import jason.asSyntax.Literal;

/**
 * One change to a list of percepts.
 *
 * @param kind what it does
 * @param percept null for a clearing
 * @param stamp orders the edits of all threads
 */
record Edit(Kind kind, Literal percept, long stamp) {
  /** A sweep is a removal by a pattern, which like a clearing is usually followed by additions. */
  enum Kind { ADD, REMOVE, SWEEP, CLEAR }
}
