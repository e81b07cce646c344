package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.SparkUdf;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The cache makes exactly the calls that a plain LRU cache would. */
@ParameterizedClass
@EnumSource(Mode.class)
record ResultCacheTest(Mode mode) {
  private static final int SIZE = 2048;

  @SparkUdf(cacheSize = SIZE)
  static long cachedNegation(long key) {
    Calls.count("cachedNegation");
    return -key;
  }

  @SparkUdf(cacheSize = 9)
  static String cachedShape(Object value) {
    return value instanceof Row row
        ? row.schema().catalogString()
        : value instanceof Map ? "map" : "list";
  }

  private int callsFor(String key, int rows) {
    Calls.reset();
    assertThat(
            mode.sql()
                .select(
                    "sum(cachedNegation(%1$s) + %1$s) FROM range(0, %2$d, 1, 1)"
                        .formatted(key, rows)))
        .isEqualTo("0");
    return Calls.take("cachedNegation");
  }

  @Test
  void itStillWorksAfterManyKeysThatNeverRepeat() {
    assertThat(callsFor("least(id, 5000)", 105_000)).isEqualTo(5_001);
  }

  @Test
  void aKeyInUseOutlastsNewerOnes() {
    assertThat(callsFor("IF(id % 1000 = 0, -1, id)", 10_000)).isEqualTo(9_991);
  }

  @Test
  void equalContentsOfOtherTypesAreOtherKeys() {
    assertThat(
            mode.sql()
                .select(
                    """
                    cachedShape(map(a, a)), cachedShape(array(array(a), array(a))), cachedShape(struct(array(a) AS a)),
                    cachedShape(struct(int(NULL) AS n, a)), cachedShape(struct(string(NULL) AS n, a))
                    FROM VALUES 'a' t(a)
                    """))
        .isEqualTo(
            "map, list, struct<a:array<string>>, struct<n:int,a:string>,"
                + " struct<n:string,a:string>");
  }

  @Test
  void itHoldsExactlyItsSize() {
    assertThat(callsFor("id % " + SIZE, 3 * SIZE)).isEqualTo(SIZE);
    assertThat(callsFor("id % " + (SIZE + 1), 3 * SIZE)).isEqualTo(3 * SIZE);
  }
}
