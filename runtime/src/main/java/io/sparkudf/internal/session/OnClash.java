package io.sparkudf.internal.session;

import java.util.function.BinaryOperator;

/** What a registration does with a function that has the name of one of Spark's. */
enum OnClash {
  FAIL,
  SKIP,
  REPLACE;

  static final String SETTING = "spark.sparkudf.onClash";

  /** {@code settings} gives the value of a key, or else a default. */
  static OnClash in(BinaryOperator<String> settings) {
    String value = settings.apply(SETTING, FAIL.name());
    for (OnClash choice : values()) {
      if (choice.name().equalsIgnoreCase(value.trim())) {
        return choice;
      }
    }
    throw new IllegalArgumentException(
        SETTING + " is \"" + value + "\", but must be fail, skip or replace.");
  }
}
