package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.sparkudf.SparkUdf;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Spark feeds a script from a thread of its own, which a LIMIT leaves running after the task. */
@ParameterizedClass
@EnumSource(Mode.class)
record InstanceLifetimeTest(Mode mode) {
  /** By this row the feeder has filled its buffer, so the script has answered. */
  private static final long LATE_ROW = 5_000;

  private static final AtomicReference<Thread> FEEDER = new AtomicReference<>();

  private static class Counted implements AutoCloseable {
    private volatile boolean closed;

    Counted() {
      Calls.count("opened");
    }

    long use(long x) {
      if (closed) {
        Calls.count("used when closed");
      }
      return x;
    }

    @Override
    public void close() {
      closed = true;
      Calls.count("closed");
    }
  }

  static final class Connection extends Counted {
    @SparkUdf
    long useConnection(long x) {
      return use(x);
    }

    @SparkUdf
    Iterator<Long> readConnection(long rows) {
      return LongStream.range(0, rows).map(id -> use(heldBack(id))).iterator();
    }
  }

  @SparkUdf
  static LongStream readCursor(long rows) {
    Counted cursor = new Counted();
    return LongStream.range(0, rows).map(id -> heldBack(cursor.use(id))).onClose(cursor::close);
  }

  private static long heldBack(long id) {
    FEEDER.set(Thread.currentThread());
    try {
      Calls.await(() -> id != LATE_ROW || Calls.peek("query ended") == 1);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    return id;
  }

  @Test
  void aThreadThatOutlivesItsTaskOpensAndCallsNothing() throws InterruptedException {
    assertOneOpenAndOneClose("useConnection(heldBack(id))", "range(0, %d, 1, 1)");
  }

  @Test
  void theRowsOfATableFunctionNeverUseAClosedInstance() throws InterruptedException {
    assumeFalse(mode == Mode.PORTABLE, "It reads all the rows at once.");
    assertOneOpenAndOneClose("x", "range(0, 1, 1, 1) LATERAL VIEW readConnection(id + %d) AS x");
  }

  @Test
  void aClosedStreamIsNotRead() throws InterruptedException {
    assumeFalse(mode == Mode.PORTABLE, "It reads all the rows at once.");
    assertOneOpenAndOneClose("x", "range(0, 1, 1, 1) LATERAL VIEW readCursor(id + %d) AS x");
  }

  private void assertOneOpenAndOneClose(String column, String table) throws InterruptedException {
    Sql sql = mode.sql();
    UDF1<Long, Long> heldBack = InstanceLifetimeTest::heldBack;
    sql.spark().udf().register("heldBack", heldBack, DataTypes.LongType);
    Calls.reset();

    String query =
        "SELECT TRANSFORM(%s) USING 'cat' AS (a) FROM %s LIMIT 1"
            .formatted(column, table.formatted(LATE_ROW + 100));
    assertThat(sql.spark().sql(query).collectAsList().toString()).isEqualTo("[[0]]");
    Calls.count("query ended");
    Calls.await(() -> !FEEDER.get().isAlive());

    assertThat(Calls.take("opened")).isOne();
    assertThat(Calls.take("closed")).isOne();
    assertThat(Calls.take("used when closed")).isZero();
  }
}
