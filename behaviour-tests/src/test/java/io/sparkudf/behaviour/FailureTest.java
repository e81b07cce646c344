package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.sparkudf.FromSql;
import io.sparkudf.SparkAggregate;
import io.sparkudf.SparkUdf;
import io.sparkudf.SparkUdfException;
import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Trees;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.sql.SQLRecoverableException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.LongStream;
import org.apache.spark.SparkException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which failures blame a row, and how the others reach the user. */
class FailureTest {
  private static final String FOUR = " FROM range(0, 4, 1, 1)";

  private final Sql sql = Mode.DIRECT.sql();

  /** Throws another class of exception for each of 1, 2 and 3. */
  private static long troubled(long x) throws IOException {
    return switch ((int) x) {
      case 1 -> throw new NumberFormatException("secret");
      case 2 -> throw new FileNotFoundException("secret");
      case 3 -> throw new IllegalStateException("secret");
      default -> x;
    };
  }

  @SparkUdf(tryVariant = true)
  static long blamesAll(long thrown) throws IOException {
    return troubled(thrown);
  }

  @SparkUdf(tryVariant = true, badRows = IOException.class)
  static long blamesIo(long x) throws IOException {
    return troubled(x);
  }

  @SparkUdf(tryVariant = true, badRows = IOException.class, batchSize = 3)
  static long[] blamesIoInBulk(long[] x) throws IOException {
    for (long each : x) {
      troubled(each);
    }
    return x;
  }

  @SparkUdf(tryVariant = true, badRows = IOException.class, concurrency = 2)
  static CompletableFuture<Long> blamesIoLater(long x) {
    try {
      return CompletableFuture.completedFuture(troubled(x));
    } catch (IOException | RuntimeException e) {
      return CompletableFuture.<Long>failedFuture(e).thenApply(same -> same);
    }
  }

  @SparkUdf(tryVariant = true, badRows = UncheckedIOException.class)
  static LongStream blamesIoInRows(long x) {
    return LongStream.of(0, x)
        .map(
            each -> {
              try {
                return troubled(each);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }

  @SparkUdf(tryVariant = true, concurrency = 2)
  static long blamesArguments(long x) throws IOException {
    return troubled(x);
  }

  @SparkUdf(tryVariant = true, concurrency = 2)
  static long wraps(long x, String how) throws ExecutionException, InterruptedException {
    try {
      return troubled(x);
    } catch (IOException | RuntimeException e) {
      return switch (how) {
        case "join" -> CompletableFuture.<Long>failedFuture(e).join();
        case "get" -> CompletableFuture.<Long>failedFuture(e).get();
        case "argument" -> throw new IllegalArgumentException(e);
        case "address" -> throw new UnresolvedAddressException();
        default -> throw new IllegalStateException(e);
      };
    }
  }

  @SparkUdf(tryVariant = true)
  static long cutOff(String how) throws Exception {
    return switch (how) {
      case "refused" -> throw new UncheckedIOException(new ConnectException());
      case "slow" -> throw new HttpTimeoutException("secret");
      case "jdbc" -> throw new SQLRecoverableException();
      default -> how.length();
    };
  }

  @SparkUdf(tryVariant = true, batchSize = 2)
  static List<Integer> lengthsOfAll(List<String> texts) {
    return texts.stream().map(String::length).toList();
  }

  record Checked(long value) {
    @FromSql
    static Checked of(long value) throws IOException {
      return new Checked(troubled(value));
    }
  }

  @SparkUdf(
      tryVariant = true,
      badRows = {})
  static long blamesNothing(Checked checked, int small) {
    return checked.value() / small;
  }

  @SparkUdf(tryVariant = true)
  static int countOfTexts(List<String> texts) {
    return texts.size();
  }

  @SparkAggregate
  static final class TroubledSum {
    long sum;

    void add(long x) throws IOException {
      sum += troubled(x);
    }

    void merge(TroubledSum other) {
      sum += other.sum;
    }

    long result() {
      return sum;
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "INTERPRETED", "PORTABLE"})
  void onlyAListedExceptionOrASubclassGivesNull(Mode mode) {
    Sql session = mode.sql();
    for (String function : List.of("try_blamesIo", "try_blamesIoInBulk", "try_blamesIoLater")) {
      assertThat(session.rows("SELECT " + function + "(id * 2)" + FOUR)).isEqualTo("0; null; 4; 6");
      assertThat(session.rowError(function + "(id)" + FOUR))
          .startsWith(function + ": the call")
          .endsWith("list it in the annotation: badRows = NumberFormatException.class.");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void soItIsInATableFunction(Mode mode) {
    Sql session = mode.sql();
    Column rows = Udfs.tryBlamesIoInRows(functions.col("id"));
    assertThat(Sql.text(session.spark().range(0, 5, 2, 1).select(rows))).isEqualTo("0; 0; 0; 4");
    assertThat(Sql.failure(() -> Sql.text(session.spark().range(2).select(rows))))
        .hasMessageEndingWith("badRows = NumberFormatException.class.");
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void theDefaultDependsOnTheKindOfFunction(Mode mode) {
    Sql session = mode.sql();
    assertThat(session.rows("SELECT try_blamesAll(id)" + FOUR)).isEqualTo("0; null; null; null");
    assertThat(session.rows("SELECT try_blamesArguments(id % 2)" + FOUR))
        .isEqualTo("0; null; 0; null");
    assertThat(session.rowError("try_blamesArguments(id)" + FOUR))
        .contains("threw java.io.FileNotFoundException");
  }

  @Test
  void aLostConnectionBlamesNoRowInAnyFunction() {
    assertThat(sql.rowError("try_cutOff('refused')")).contains("UncheckedIOException");
    assertThat(sql.rowError("try_cutOff('slow')")).contains("HttpTimeoutException");
    assertThat(sql.rowError("try_cutOff('jdbc')")).contains("SQLRecoverableException");
  }

  @Test
  void aBatchThatTripsOverANullIsToldToSkipIt() {
    assertThat(sql.rowError("try_lengthsOfAll(nullif(string(id), '1'))" + FOUR))
        .endsWith("set skipNulls = true in its annotation.");
  }

  @Test
  void aWrapperNeitherHidesABadRowNorBlamesARowForAnOutage() {
    Sql session = Mode.DIRECT.sql();
    assertThat(
            session.select("try_wraps(1, 'join'), try_wraps(1, 'get'), try_wraps(1, 'argument')"))
        .isEqualTo("null, null, null");
    assertThat(session.rowError("try_wraps(2, 'join')"))
        .endsWith("badRows = FileNotFoundException.class.");
    assertThat(session.rowError("try_wraps(2, 'argument')")).contains("IllegalArgumentException");
    assertThat(session.rowError("try_wraps(2, 'address')")).contains("UnresolvedAddressException");
    assertThat(session.rowError("try_wraps(1, 'other')"))
        .endsWith("NumberFormatException, means a bad row, throw that without the wrapper.");
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void aFailedConversionAlwaysBlamesItsRow(Mode mode) {
    Sql session = mode.sql();
    assertThat(session.select("try_blamesNothing(3L, 1), try_blamesNothing(4L, 5000000000)"))
        .isEqualTo("null, null");
    assertThat(session.rowError("try_blamesNothing(4L, 0)")).contains("ArithmeticException");
  }

  /** The array stands for one of a reader that decodes its values only as they are read. */
  @Test
  @SuppressWarnings("serial")
  void anErrorInSparksCodeIsNoBadRow() {
    LogicalPlan plan =
        sql.spark()
            .sql("SELECT try_countOfTexts(x) FROM VALUES (array('a')) AS t(x)")
            .queryExecution()
            .optimizedPlan();
    Expression bound =
        Trees.bind(Nodes.expressions(plan).get(0), Nodes.output(Trees.onlyChild(plan)));
    GenericArrayData corrupt =
        new GenericArrayData(new Object[] {"a"}) {
          @Override
          public boolean isNullAt(int index) {
            throw new IllegalArgumentException("a corrupt page");
          }
        };
    assertThatThrownBy(() -> bound.eval(new GenericInternalRow(new Object[] {corrupt})))
        .hasRootCauseMessage("a corrupt page");
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void aTaskWarnsOnceOfItsBadRowsAndShowsNoData(Mode mode) {
    Sql session = mode.sql();
    assertThat(
            Warnings.during(
                () ->
                    session.rows(
                        "SELECT try_blamesAll(id), try_blamesAll(id + 3) FROM range(0, 8, 1, 2)")))
        .containsExactly(
            "try_blamesAll gave NULL for bad rows in this task. Count: 4. First exception:"
                + " java.lang.IllegalStateException.");
  }

  @Test
  void soDoesOneWithBatches() {
    assertThat(Warnings.during(() -> sql.rows("SELECT try_blamesIoInBulk(id % 2 * 2)" + FOUR)))
        .containsExactly(
            "try_blamesIoInBulk gave NULL for bad rows in this task. Count: 2. First exception:"
                + " java.io.FileNotFoundException.");
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "INTERPRETED", "PORTABLE"})
  void aFailureHasTheConditionOfSparksOwnUdfs(Mode mode) {
    Sql session = mode.sql();
    Column id = functions.col("id");
    for (Column call :
        List.of(
            Udfs.blamesAll(id),
            Udfs.blamesIoInBulk(id),
            Udfs.blamesIoInRows(id),
            Udfs.troubledSum(id))) {
      List<Throwable> causes = new ArrayList<>();
      for (Throwable cause = catchThrowable(() -> session.spark().range(2).select(call).collect());
          cause != null;
          cause = cause.getCause()) {
        causes.add(cause);
      }
      assertThat(causes.get(0))
          .isInstanceOf(SparkException.class)
          .hasMessageContaining("threw java.lang.NumberFormatException");
      assertThat(causes)
          .filteredOn(
              cause -> cause instanceof SparkException spark && spark.getErrorClass() != null)
          .singleElement()
          .isInstanceOfSatisfying(
              SparkException.class,
              error -> {
                assertThat(error.getErrorClass()).isEqualTo("FAILED_EXECUTE_UDF");
                assertThat(error.getSqlState()).isEqualTo("39000");
                assertThat(error).hasCauseInstanceOf(SparkUdfException.class);
              });
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT blamesAll(id) FROM range(2)",
        "SELECT blamesAll(x) FROM VALUES (1L) AS t(x)",
        "SELECT blamesIoInBulk(id) FROM range(2)",
        "SELECT * FROM blamesIoInRows(1L)",
        "SELECT troubledSum(id) FROM range(2)"
      })
  void aScriptCanHandleAFailure(String statement) {
    assumeFalse(sql.spark().version().startsWith("3."), "Spark 3 has no scripts");
    Sql session =
        Mode.DIRECT.sql("spark.sql.scripting.enabled=true", "spark.sql.optimizer.excludedRules=");
    assertThat(
            session.rows(
                "BEGIN DECLARE EXIT HANDLER FOR SQLEXCEPTION SELECT 'handled'; "
                    + statement
                    + "; END"))
        .isEqualTo("handled");
  }
}
