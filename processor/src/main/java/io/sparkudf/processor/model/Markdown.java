package io.sparkudf.processor.model;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites a {@code ///} comment as a traditional one. Code, links and paragraphs become HTML; any
 * other markup reads well as it is.
 */
public final class Markdown {
  private static final Pattern TOKEN =
      Pattern.compile(
          String.join(
              "|",
              "\\{@\\w(?:[^{}]++|\\{[^{}]*+})*+}", // An inline tag, which stays.
              "(?ms:^ *(```++|~~~++)[^`\\n]*+\\n(.*?)\\n *\\1)", // A block of code, in group 2.
              "(?s:(`++)(.+?)(?<!`)\\3(?!`))", // A span of code, in group 4.
              "\\\\(\\p{Punct})", // An escaped character, in group 5.
              "(<(?![/a-zA-Z])|&(?!#?\\w+;))", // One that only HTML must escape, in group 6.
              "\\[([^\\[\\]`]++)](?:\\([^()\\s]*+\\)|\\[[^\\[\\]]*+])", // A link's text, in group
              // 7.
              "(\\n\\s*\\n)(?=[^@`~\\s]|`[^`])")); // The start of a paragraph, in group 8.

  private Markdown() {}

  public static String toJavadoc(String comment) {
    return TOKEN.matcher(comment).replaceAll(token -> Matcher.quoteReplacement(html(token)));
  }

  private static String html(MatchResult token) {
    if (token.group(2) != null) {
      return "<pre>\n" + escaped(token.group(2)) + "\n</pre>";
    }
    if (token.group(4) != null) {
      return "<code>" + escaped(token.group(4).strip()) + "</code>";
    }
    for (int group = 5; group <= 7; group++) {
      if (token.group(group) != null) {
        return escaped(token.group(group));
      }
    }
    return token.group(8) != null ? "\n\n<p>" : token.group();
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("@", "&#64;");
  }
}
