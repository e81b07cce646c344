package io.sparkudf.processor.write;

import com.palantir.javapoet.CodeBlock;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a user's text as a Java expression. */
final class Literals {
  private static final String SEPARATOR = "[\\p{Zl}\\p{Zp}]";
  private static final Pattern AROUND_SEPARATOR =
      Pattern.compile("(?=%1$s)|(?<=%1$s)".formatted(SEPARATOR));

  private Literals() {}

  /** JavaPoet's own {@code $S} breaks the line at Unicode's line and paragraph separators. */
  static CodeBlock of(@Nullable String text) {
    if (text == null) {
      return CodeBlock.of("null");
    }
    return AROUND_SEPARATOR
        .splitAsStream(text)
        .map(
            part ->
                part.matches(SEPARATOR)
                    ? CodeBlock.of("\"\\u$L\"", Integer.toHexString(part.charAt(0)))
                    : CodeBlock.of("$S", part))
        .collect(CodeBlock.joining(" + "));
  }
}
