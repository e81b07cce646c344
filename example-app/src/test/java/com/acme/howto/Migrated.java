package com.acme.howto;

import io.sparkudf.SparkAggregate;
import io.sparkudf.SparkUdf;
import java.util.List;
import java.util.Map;

/** The functions of {@link HandWritten}, moved to sparkudf. */
final class Migrated {
  private Migrated() {}

  @SparkUdf(skipNulls = true)
  static String clip(String text, int max) {
    return text.substring(0, Math.min(max, text.length()));
  }

  record Range(double low, double high) {}

  @SparkUdf(skipNulls = true)
  static Range widen(Range range) {
    return new Range(range.low() - 1, range.high() + 1);
  }

  @SparkAggregate(skipNulls = true)
  static final class Longest {
    int length;

    void add(String text) {
      length = Math.max(length, text.length());
    }

    void merge(Longest other) {
      length = Math.max(length, other.length);
    }

    int result() {
      return length;
    }
  }

  static final class Countries implements AutoCloseable {
    private final Gazetteer gazetteer;

    Countries(String url) {
      gazetteer = new Gazetteer(url);
    }

    @SparkUdf(batchSize = 100, skipNulls = true)
    List<String> countryOf(List<String> city) {
      return gazetteer.countriesOf(city);
    }

    @Override
    public void close() {
      gazetteer.close();
    }
  }

  /** Stands for the client of a service. */
  record Gazetteer(String url) implements AutoCloseable {
    List<String> countriesOf(List<String> cities) {
      return cities.stream().map(Map.of("Patna", "IN", "Lyon", "FR")::get).toList();
    }

    @Override
    public void close() {}
  }
}
