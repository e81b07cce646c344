package io.sparkudf.processor.python;

import static java.util.stream.Collectors.joining;

import io.sparkudf.processor.model.Javadoc;
import io.sparkudf.processor.model.Udf;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The docstring of a function, from the Javadoc and the SQL signature of each overload. */
final class Docstring {
  private static final int WIDTH = 92;
  private static final String INDENT = "    ";
  private static final Pattern PARAGRAPH = Pattern.compile("(?i)<p>|<li>|\\n\\s*\\n");
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private final List<String> lines = new ArrayList<>();

  private Docstring() {}

  /** Returns the docstring indented for a function's body, with a line break at its end. */
  static String of(String sqlName, List<Udf> overloads, boolean nullOnFailure) {
    Docstring text = new Docstring();
    List<String> paragraphs =
        overloads.stream()
            .flatMap(udf -> PARAGRAPH.splitAsStream(udf.javadoc().description()))
            .map(Docstring::plain)
            .filter(paragraph -> !paragraph.isEmpty())
            .distinct()
            .toList();
    (paragraphs.isEmpty()
            ? List.of("Calls " + sqlName + ", " + overloads.get(0).kind().noun() + ".")
            : paragraphs)
        .forEach(text::paragraph);
    if (nullOnFailure) {
      text.paragraph("Gives NULL on a row where the function fails.");
    }
    text.section(
        "SQL", overloads.stream().map(udf -> PythonParameter.sqlSignature(sqlName, udf)).toList());
    text.section("Args", arguments(overloads));
    text.section("Returns", tags("@return", overloads));
    text.section("Deprecated", tags("@deprecated", overloads));
    return text.literal();
  }

  private static List<String> arguments(List<Udf> overloads) {
    Map<String, String> described = new LinkedHashMap<>();
    for (Udf udf : overloads) {
      for (PythonParameter parameter : PythonParameter.of(udf)) {
        String comment = udf.javadoc().parameters().get(parameter.source().name());
        if (comment != null) {
          described.putIfAbsent(parameter.name(), parameter.name() + ": " + plain(comment));
        }
      }
    }
    return List.copyOf(described.values());
  }

  private static List<String> tags(String name, List<Udf> overloads) {
    return overloads.stream()
        .flatMap(udf -> udf.javadoc().tags().stream())
        .filter(tag -> tag.startsWith(name))
        .map(tag -> plain(tag.substring(name.length())))
        .distinct()
        .toList();
  }

  private static String plain(String markup) {
    return new Javadoc(markup, Map.of(), List.of()).plainText();
  }

  private void paragraph(String text) {
    if (!lines.isEmpty()) {
      lines.add("");
    }
    wrap(text, "", "");
  }

  private void section(String title, List<String> entries) {
    if (!entries.isEmpty()) {
      paragraph(title + ":");
      entries.forEach(entry -> wrap(entry, INDENT, INDENT + INDENT));
    }
  }

  private void wrap(String text, String firstIndent, String laterIndent) {
    StringBuilder line = new StringBuilder(firstIndent);
    String separator = "";
    for (String word : text.split(" ", -1)) {
      if (!separator.isEmpty() && line.length() + word.length() >= WIDTH) {
        lines.add(line.toString());
        line = new StringBuilder(laterIndent);
        separator = "";
      }
      line.append(separator).append(word);
      separator = " ";
    }
    lines.add(line.toString());
  }

  private String literal() {
    String body =
        lines.stream()
            .map(line -> line.isEmpty() ? "" : INDENT + escaped(line))
            .collect(joining("\n"))
            .substring(INDENT.length());
    return INDENT + "\"\"\"" + body + "\n" + INDENT + "\"\"\"\n";
  }

  /** Returns text that can neither end a string in triple quotes nor start an escape sequence. */
  private static String escaped(String text) {
    String visible =
        text.replace("\\", "\\\\")
            .replace("\"\"\"", "\\\"\\\"\\\"")
            // Half a surrogate pair has no encoding in UTF-8.
            .replaceAll("\\p{Cs}", "\uFFFD");
    return INVISIBLE
        .matcher(visible)
        .replaceAll(
            found -> Matcher.quoteReplacement("\\U%08x".formatted(found.group().codePointAt(0))));
  }
}
