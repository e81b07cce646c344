package com.acme;

import io.sparkudf.SparkUdf;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Set-up, overloads and bad rows. */
public final class Texts {
  private Texts() {}

  @SparkUdf(name = "find_first", skipNulls = true, cacheSize = 10_000)
  public static Function<String, Optional<String>> findFirst(String regex) {
    Matcher matcher = Pattern.compile(regex).matcher("");
    return text -> matcher.reset(text).find() ? Optional.of(matcher.group()) : Optional.empty();
  }

  @SparkUdf(name = "parse_port", skipNulls = true, tryVariant = true)
  public static int parsePort(String url) throws URISyntaxException {
    return new URI(url).getPort();
  }

  @SparkUdf
  public static String describe(long number) {
    return "the number " + number;
  }

  @SparkUdf
  public static String describe(@Nullable String text) {
    return text == null ? "no text" : "the text " + text;
  }
}
