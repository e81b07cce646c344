package io.sparkudf.behaviour;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.internal.bind.Overloads;
import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.state.Stamp;
import io.sparkudf.internal.types.Sessions;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.junit.jupiter.api.Test;

/** A state's stamp covers constants from Java whose only adapter is a {@code @FromSql}. */
class ConstantStampTest {
  private static final UserProject PROJECT =
      UserProject.of(
          """
          import java.util.regex.Pattern;
          public record Limit(long most) implements java.io.Serializable {
            @FromSql static Limit parse(String text) { return new Limit(Long.parseLong(text)); }
          }
          public static Limit limit(long most) { return new Limit(most); }
          @FromSql static Pattern compile(String pattern) { return Pattern.compile(pattern); }
          @SparkAggregate static class Count {
            long n;
            Count(Limit limit, Pattern pattern) {}
            void add() { n++; }
            void merge(Count o) { n += o.n; }
            long result() { return n; }
          }
          """);

  @Test
  void itChangesWithARecordAndWithThePatternsFlags() throws IllegalAccessException {
    assertThat(stamp(1, 0))
        .isEqualTo(stamp(1, 0))
        .isNotEqualTo(stamp(2, 0))
        .isNotEqualTo(stamp(1, Pattern.CASE_INSENSITIVE));
  }

  private static long stamp(long limit, int flags) throws IllegalAccessException {
    Body body =
        (Body)
            FieldUtils.readStaticField(PROJECT.load("FunctionsUdfs$CountBody"), "INSTANCE", true);
    Object[] constants = {PROJECT.call("Functions", "limit", limit), Pattern.compile("a", flags)};
    SqlFunction function = new SqlFunction("count", List.of(body), false).withConstants(constants);
    return Stamp.of(
        Overloads.choose(function, List.of(), Sessions.settingsOf(null))
            .bind(function, requireNonNull(function.fixedConstants())));
  }
}
