package io.sparkudf.behaviour;

import io.sparkudf.SparkUdf;
import java.io.IOException;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import org.apache.spark.broadcast.Broadcast;

final class SetUpFunctions {
  private SetUpFunctions() {}

  /** Neither thread-safe nor serialisable. */
  static final class Dates {
    private final SimpleDateFormat format;

    Dates(String pattern) {
      Calls.count("dates");
      format = new SimpleDateFormat(pattern, Locale.ROOT);
      format.setTimeZone(TimeZone.getTimeZone("UTC"));
    }

    @SparkUdf
    long parseSeconds(String text) throws ParseException {
      return format.parse(text).toInstant().getEpochSecond();
    }
  }

  static final class Resource implements AutoCloseable {
    private final String fault;
    private boolean closed;

    Resource(String fault) throws IOException {
      if (fault.equals("open")) {
        throw new IOException("cannot open");
      }
      this.fault = fault;
      Calls.count("opened");
    }

    @SparkUdf(tryVariant = true)
    long useResource(long x) throws IOException, InterruptedException {
      if (closed || fault.equals("call")) {
        throw new IOException("cannot call");
      }
      if (fault.equals("hang")) {
        Calls.count("hanging");
        Thread.sleep(60_000);
      }
      return x;
    }

    @Override
    public void close() throws IOException {
      closed = true;
      Calls.count("closed");
      if (fault.equals("close")) {
        throw new IOException("cannot close");
      }
    }
  }

  static final class Counter {
    private int calls;

    @SparkUdf(deterministic = false)
    int rowsSeen() {
      return ++calls;
    }
  }

  interface Formatter {
    String format(int width, String text);
  }

  record Range(int low, int high) {}

  @SparkUdf
  static IntUnaryOperator plus(int amount) {
    return x -> x + amount;
  }

  @SparkUdf
  static Formatter framed(String left, List<String> right, LocalDate day) {
    return (width, text) -> left + text.repeat(width) + right + day.getYear();
  }

  @SparkUdf
  static Predicate<? super Integer> inRange(Range range) {
    return x -> x >= range.low() && x <= range.high();
  }

  @SparkUdf
  static Function<Long, String> lookUp(Map<Long, String> table) {
    return table::remove;
  }

  @SparkUdf
  static Function<Long, String> lookUpShared(Broadcast<Map<Long, String>> table) {
    return table.value()::get;
  }
}
