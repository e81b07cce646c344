package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.SparkUdf;
import io.sparkudf.SqlAdapters;
import io.sparkudf.Writables;
import java.util.List;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Hadoop's writables, with no Hive on the class path. */
@ParameterizedClass
@EnumSource(names = {"DIRECT", "PORTABLE"})
@SqlAdapters(Writables.class)
record WritablesTest(Mode mode) {
  record Each(
      BooleanWritable a,
      ByteWritable b,
      ShortWritable c,
      IntWritable d,
      LongWritable e,
      FloatWritable f,
      DoubleWritable g,
      List<Text> h,
      BytesWritable i) {}

  @SparkUdf
  static Each sameWritables(Each each) {
    return each;
  }

  /** Reuses its results, whose buffers keep the bytes of longer ones. */
  static final class Reusing {
    private final Text text = new Text();
    private final BytesWritable bytes = new BytesWritable();

    @SparkUdf(name = "leading_bytes")
    Text evaluate(Text value, IntWritable count) {
      if (value == null || count == null) {
        return new Text("none");
      }
      text.set(value.getBytes(), 0, count.get());
      return text;
    }

    @SparkUdf(name = "leading_binary")
    BytesWritable evaluate(BytesWritable value, IntWritable count) {
      bytes.set(value.getBytes(), 0, count.get());
      return bytes;
    }
  }

  @Test
  void eachGoesBothWays() {
    String struct =
        "named_struct('a', true, 'b', -1Y, 'c', 2S, 'd', 3, 'e', 4L, 'f', 0.5F, 'g', -0.25D, 'h',"
            + " array('größe', '\uFFFD', NULL), 'i', X'41')";
    assertThat(mode.sql().select("sameWritables(" + struct + ")"))
        .isEqualTo("{true, -1, 2, 3, 4, 0.5, -0.25, [größe, \uFFFD, null], A}");
  }

  @Test
  void aResultMayBeReusedAndANullArrives() {
    assertThat(
            mode.sql()
                .select(
                    "leading_bytes('abc', 3 - id), leading_binary(X'414243', 3 - id),"
                        + " leading_bytes('a', NULL) FROM range(0, 3, 1, 1)"))
        .isEqualTo("abc, ABC, none; ab, AB, none; a, A, none");
  }

  @Test
  void halfACharacterFailsTheRow() {
    assertThat(mode.sql().rowError("leading_bytes('ö', 1)"))
        .contains("leading_bytes", "MalformedInputException");
  }
}
