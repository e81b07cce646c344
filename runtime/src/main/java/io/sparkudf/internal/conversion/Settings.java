package io.sparkudf.internal.conversion;

import java.io.Serializable;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The session's settings that a call depends on. */
public final class Settings implements Serializable {
  public static final String TIME_ZONE = "spark.sql.session.timeZone";
  public static final String SHOW_ARGUMENTS = "spark.sparkudf.showArguments";
  private static final String CASE_SENSITIVE = "spark.sql.caseSensitive";
  private static final long serialVersionUID = 1L;

  private final String zone;
  private final boolean caseSensitive;
  private final boolean showArguments;

  /** Reads the settings through a function of a key and the value to give if it is not set. */
  public Settings(BiFunction<String, String, String> conf, String defaultZone) {
    zone = conf.apply(TIME_ZONE, defaultZone);
    caseSensitive = Boolean.parseBoolean(conf.apply(CASE_SENSITIVE, "false").trim());
    showArguments = Boolean.parseBoolean(conf.apply(SHOW_ARGUMENTS, "false").trim());
  }

  public String zoneName() {
    return zone;
  }

  ZoneId zone() {
    // Spark also takes offsets with one digit for the hour or the minute, such as +8:0.
    String padded = zone.replaceFirst("(?<=[+-])(\\d:)", "0$1").replaceFirst(":(\\d)$", ":0$1");
    return ZoneId.of(padded, ZoneId.SHORT_IDS);
  }

  /** The form in which two field names are equal if they match. */
  String fieldKey(String name) {
    return caseSensitive ? name : name.toLowerCase(Locale.ROOT);
  }

  public boolean showArguments() {
    return showArguments;
  }

  /** Whether a call gives the same values under both. */
  public boolean convertsLike(Settings other) {
    return zone.equals(other.zone) && caseSensitive == other.caseSensitive;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Settings
        && convertsLike((Settings) other)
        && showArguments == ((Settings) other).showArguments;
  }

  @Override
  public int hashCode() {
    return Objects.hash(zone, caseSensitive, showArguments);
  }
}
