package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sparkudf.SparkUdf;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** An accumulator that is given as a constant counts as it does in a UDF's closure. */
@ParameterizedClass
@EnumSource(names = {"DIRECT", "PORTABLE"})
record AccumulatorTest(Mode mode) {
  @SparkUdf
  static LongUnaryOperator tally(LongAccumulator rows) {
    return x -> {
      rows.add(1);
      return x;
    };
  }

  @SparkUdf(shared = true)
  static LongUnaryOperator sharedTally(LongAccumulator rows) {
    return tally(rows);
  }

  @Test
  void countsInTasksAndOnTheDriver() {
    SparkSession spark = mode.bare("spark.sql.optimizer.excludedRules=");
    LongAccumulator rows = spark.sparkContext().longAccumulator();
    Column call = Udfs.tally(rows, col("id"));

    spark.range(0, 100, 1, 4).select(call).collectAsList();
    assertThat(rows.value()).isEqualTo(100);
    spark
        .createDataset(List.of(1L, 2L, 3L), Encoders.LONG())
        .toDF("id")
        .select(call)
        .collectAsList();
    assertThat(rows.value()).isEqualTo(103);
  }

  @Test
  void aSharedInstanceRefusesIt() {
    LongAccumulator rows = mode.bare().sparkContext().longAccumulator();
    assertThatThrownBy(() -> Udfs.sharedTally(rows, col("id")))
        .hasMessageContainingAll("constant rows", "an accumulator belongs to one task");
  }
}
