package io.sparkudf.processor.python;

import com.google.common.base.CharMatcher;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Python's names for Java's and SQL's. */
public final class PythonNames {
  private static final Set<String> KEYWORDS =
      words(
          "False None True and as assert async await break class continue def del elif else except"
              + " finally for from global if import in is lambda nonlocal not or pass raise return"
              + " try while with yield");

  /** What the module's own code uses, and a function of that name would hide from it. */
  private static final Set<String> IN_USE =
      words(
          "annotations bool bytearray bytes datetime float int isinstance len list register_all"
              + " set str typing");

  private static final Set<String> IMPORTED =
      words("collections datetime decimal pyspark typing weakref");

  private static final Pattern WORD_BOUNDARY =
      Pattern.compile("(?<=[\\p{Ll}\\p{Lo}\\p{Nd}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");

  private static final Pattern NOT_IN_A_NAME =
      Pattern.compile("[^\\p{L}\\p{Nl}\\p{Mn}\\p{Mc}\\p{Nd}]");

  private PythonNames() {}

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }

  /**
   * Returns whether {@code import name} would work, and hide nothing that the module imports
   * itself.
   */
  public static boolean isModule(String name) {
    return name.matches("[A-Za-z_][A-Za-z0-9_]*")
        && !KEYWORDS.contains(name)
        && !IMPORTED.contains(name);
  }

  static String function(String sqlName) {
    String name = parameter(sqlName);
    return IN_USE.contains(name) ? name + "_" : name;
  }

  /**
   * Returns {@code to_url} for {@code toURL}. Only the module's own names start with an underscore.
   */
  static String parameter(String javaName) {
    // Python compares names in this normal form.
    String normal = Normalizer.normalize(javaName, Normalizer.Form.NFKC);
    String words = WORD_BOUNDARY.matcher(normal).replaceAll("_").toLowerCase(Locale.ROOT);
    String name = CharMatcher.is('_').trimLeadingFrom(NOT_IN_A_NAME.matcher(words).replaceAll("_"));
    if (name.isEmpty() || !Character.isUnicodeIdentifierStart(name.codePointAt(0))) {
      return "_" + name;
    }
    return KEYWORDS.contains(name) ? name + "_" : name;
  }
}
