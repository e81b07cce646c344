package io.sparkudf.internal.direct;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

class TextSinkTest {
  private final TextSink sink = new TextSink(DataTypes.StringType);

  @Test
  void keepsApartConstantsThatLookAlike() {
    List<String> constants =
        List.of("", "no", "NO", "nö", "n1", "n2", "n".repeat(66), "n".repeat(999));
    Random random = new Random(1);
    for (int row = 0; row < 10_000; row++) {
      String text = constants.get(random.nextInt(constants.size()));
      assertThat(sink.scalar(text)).hasToString(text);
    }
  }

  @Test
  void stopsEncodingAConstantThatKeepsComing() {
    for (int row = 0; row < 100; row++) {
      sink.scalar("yes");
    }
    assertThat(sink.scalar("yes")).isSameAs(sink.scalar("yes"));
  }
}
