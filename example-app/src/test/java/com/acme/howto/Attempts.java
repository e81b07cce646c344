package com.acme.howto;

import io.sparkudf.SparkUdf;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Optional;

final class Attempts {
  private Attempts() {}

  record ParsedDay(Optional<LocalDate> day, Optional<String> error) {}

  @SparkUdf(skipNulls = true)
  static ParsedDay parseDay(String text) {
    try {
      return new ParsedDay(Optional.of(LocalDate.parse(text)), Optional.empty());
    } catch (DateTimeParseException e) {
      return new ParsedDay(Optional.empty(), Optional.of(e.getMessage()));
    }
  }
}
