package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.behaviour.RandomType.Drawn;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Compiles random signatures, and checks that on random values every path gives the method what a
 * Java caller would, and gives SQL what the method returned.
 */
@Tag("fuzz")
class DifferentialTest {
  static final long SEED = Long.getLong("fuzz.seed", 1);

  private static final int SIGNATURES = Integer.getInteger("fuzz.signatures", 80);
  private static final int SIGNATURES_A_BATCH = 20;
  private static final int ROWS = 210;

  private final AtomicLong values = new AtomicLong();

  @Test
  void allPathsAgreeWithJava() {
    for (int batch = 0; batch * SIGNATURES_A_BATCH < SIGNATURES; batch++) {
      checkBatch(batch);
    }
    assertThat(values).hasPositiveValue();
    System.out.printf(
        "Checked %d signatures on %d argument values, seed %d%n", SIGNATURES, values.get(), SEED);
  }

  private void checkBatch(int batch) {
    Random random = new Random(SEED * 1_000_003 + batch);
    boolean javaTime = batch % 2 == 0;
    boolean fromParquet = batch % 4 < 2;
    RandomTypes types = new RandomTypes(random, javaTime);
    List<List<RandomType>> signatures =
        Stream.generate(
                () -> Stream.generate(() -> types.next(3)).limit(1 + random.nextInt(4)).toList())
            .limit(SIGNATURES_A_BATCH)
            .toList();
    StringBuilder source = new StringBuilder(types.declarations());
    List<String> calls = new ArrayList<>();
    StructType schema = new StructType();
    for (int f = 0; f < signatures.size(); f++) {
      List<RandomType> parameters = signatures.get(f);
      String options = random.nextInt(4) == 0 ? "(cacheSize = 8)" : "";
      source.append(
          """
          @SparkUdf%2$s public static String see%1$d(%3$s) { return io.sparkudf.behaviour.Show.of(new Object[] {%4$s}); }
          @SparkUdf%2$s public static %5$s echo%1$d(%5$s value) { return value; }
          """
              .formatted(
                  f,
                  options,
                  RandomTypes.each(parameters, "%s p%d", ", "),
                  RandomTypes.each(parameters, "p%2$d", ", "),
                  parameters.get(0).java()));
      calls.add("see%d(%s)".formatted(f, RandomTypes.each(parameters, "c" + f + "_%2$d", ", ")));
      calls.add(
          (random.nextBoolean() ? "echo%1$d(c%1$d_0)" : "echo%1$d(echo%1$d(c%1$d_0))")
              .formatted(f));
      for (int p = 0; p < parameters.size(); p++) {
        schema = schema.add("c" + f + "_" + p, parameters.get(p).column());
      }
    }
    UserProject project = UserProject.of(source.toString());

    List<Row> inputs = new ArrayList<>();
    List<List<String>> expected = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      List<List<Drawn>> drawn =
          signatures.stream()
              .map(parameters -> parameters.stream().map(type -> type.drawOrNull(random)).toList())
              .toList();
      inputs.add(
          RowFactory.create(drawn.stream().flatMap(List::stream).map(Drawn::input).toArray()));
      expected.add(drawn.stream().flatMap(DifferentialTest::expectedOf).toList());
      values.addAndGet(schema.length());
    }

    String files = UserProject.temporaryFolder().resolve("t").toString();
    if (fromParquet) {
      Mode.DIRECT.bare().createDataFrame(inputs, schema).coalesce(1).write().parquet(files);
    }
    for (Mode mode :
        List.of(batch % 3 == 0 ? Mode.PROJECTION : Mode.DIRECT, Mode.INTERPRETED, Mode.PORTABLE)) {
      SparkSession spark =
          mode.bare(
              "spark.sql.datetime.java8API.enabled=" + javaTime,
              "spark.sql.codegen.maxFields=10000");
      // With or without a function, Spark 3.5's columnar reader fails on a vector in a struct in an
      // array.
      spark
          .conf()
          .set(
              "spark.sql.parquet.enableNestedColumnVectorizedReader",
              Stream.of(schema.fields())
                  .map(column -> column.dataType().json())
                  .noneMatch(type -> type.matches(".*(elementType|valueType).*VectorUDT.*")));
      project.registerIn(spark);
      Dataset<Row> table =
          fromParquet ? spark.read().parquet(files) : spark.createDataFrame(inputs, schema);
      List<Row> actual = table.selectExpr(calls.toArray(String[]::new)).collectAsList();
      for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < calls.size(); column++) {
          List<RandomType> signature = signatures.get(column / 2);
          String place = mode + ", batch " + batch + ", " + calls.get(column);
          assertThat(Show.of(actual.get(row).get(column)))
              .as(() -> place + " of " + RandomTypes.each(signature, "%s", ", "))
              .isEqualTo(expected.get(row).get(column));
        }
      }
    }
  }

  private static Stream<String> expectedOf(List<Drawn> arguments) {
    List<Object> java = arguments.stream().map(Drawn::java).toList();
    return Stream.of(
        Show.of(java.contains(RandomType.NO_CALL) ? null : Show.of(java)),
        Show.of(java.get(0) == RandomType.NO_CALL ? null : arguments.get(0).output()));
  }
}
