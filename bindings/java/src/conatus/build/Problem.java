package conatus.build;

import conatus.bridge.Records;
import jason.asSyntax.Term;

/**
 * An error or a warning, for the manifest.
 *
 * @param source its place among the sources, or -1 for where the class is named
 * @param line from 1
 * @param column from 1, in characters
 * @param message what is wrong
 * @param help what to do, or empty
 */
record Problem(int source, long line, long column, String message, String help) {
  static final String SEE_MANUAL = "docs/java.md lists what conatus has of Jason's classes";

  Term term() {
    return Records.record("problem", source, line, column, message, help);
  }
}
