package conatus.build;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names that Jason's classes had before version 3.3. */
final class OlderNames {
  // None is longer than the old one, so that errors keep their columns.
  private static final Map<String, String> NEWER = Map.of(
      "jason.infra.centralised", "jason.infra.local",
      "BaseCentralisedMAS", "BaseLocalMAS",
      "RunCentralisedMAS", "RunLocalMAS",
      "CentralisedAgArch", "LocalAgArch",
      "CentralisedEnvironment", "LocalEnvironment",
      "RuntimeServicesInfraTier", "RuntimeServices",
      "jason.asSyntax.PlanLibrary", "jason.pl.PlanLibrary");
  private static final Pattern OLDER = Pattern.compile(Source.COMMENT_OR_TEXT.pattern()
      + "|\\b(?<name>" + String.join("|", NEWER.keySet()).replace(".", "\\.") + ")\\b");

  private OlderNames() {}

  /** Comments and strings are left alone. */
  static String replacedIn(String source) {
    boolean usesOldPackage = source.contains("jason.infra.centralised");
    Matcher found = OLDER.matcher(source);
    StringBuilder text = new StringBuilder(source);
    while (found.find()) {
      String old = found.group("name");
      // Otherwise such a name is the project's own.
      if (old != null && (usesOldPackage || !old.contains("Centralised"))) {
        String newer = NEWER.get(old);
        text.replace(found.start(), found.end(), " ".repeat(old.length() - newer.length()) + newer);
      }
    }
    return text.toString();
  }
}
