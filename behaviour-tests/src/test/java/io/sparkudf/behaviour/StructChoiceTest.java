package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What is a struct, what is a set-up, and which of a class's factories builds it. */
class StructChoiceTest {
  private static final UserProject PROJECT =
      UserProject.of(
          """
          interface Amount { long cents(); static Amount of(long cents) { return () -> cents; } }
          @SparkUdf static Amount amount(long cents) { return Amount.of(cents); }
          @FunctionalInterface interface Ticket { long next(); }
          @SparkUdf static Ticket ticket(long first) { return () -> first; }

          sealed interface Payment { long cents(); @ToSql default String text() { return toString(); } }
          record Card(long cents, String last4) implements Payment {}
          @SparkUdf static Payment pay(long cents) { return new Card(cents, "1234"); }
          enum Sign { PLUS {}, MINUS {} }
          @SparkUdf static Sign flip(Sign sign) { return sign == Sign.PLUS ? Sign.MINUS : Sign.PLUS; }

          record Cents(long amount) { static Cents dollars(long amount) { return new Cents(100 * amount); } }
          @SparkUdf static long ofRecord(Cents money) { return money.amount(); }
          static class Built {
            private final long amount;
            private Built(long amount) { this.amount = amount; }
            long getAmount() { return amount; }
            static Built dollars(long amount) { return new Built(100 * amount); }
            static Built cents(long cents) { return new Built(cents); }
            static Builder builder() { return new Builder(); }
            static class Builder {
              private long amount;
              Builder amount(long value) { amount = value; return this; }
              Built build() { return new Built(amount); }
            }
          }
          @SparkUdf static long ofBuilder(Built money) { return money.getAmount(); }
          static class Parsed {
            private final long amount;
            private Parsed(long amount) { this.amount = amount; }
            long getAmount() { return amount; }
            static Parsed of(long amount) { return new Parsed(amount); }
            static Parsed parse(String text) { return null; }
            static String format(long amount) { return null; }
          }
          @SparkUdf static long ofFactory(Parsed money) { return money.getAmount(); }

          record Lines(@SqlName("a\\u2028b") @SqlDefault("\\u2029\\"\\\\\\u2028") String text) {}
          /** One line,\\u2028and another. */ @SparkUdf static Lines lines(Lines lines) { return lines; }
          """);

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void anInterfaceWithoutParametersIsAValueUnlessItIsMarked(Mode mode) {
    Sql sql = PROJECT.registerIn(mode.bare());
    assertThat(sql.rows("SELECT amount(id).cents FROM range(5, 7)")).isEqualTo("5; 6");
    assertThat(sql.select(PROJECT.helper("ticket", 7L))).isEqualTo("7");
  }

  @Test
  void aSealedTypeTakesAnAdapterAndAnEnumNeedsNone() {
    assertThat(PROJECT.registerIn(Mode.DIRECT.bare()).select("pay(5), flip('PLUS')"))
        .isEqualTo("Card[cents=5, last4=1234], MINUS");
  }

  @Test
  void aFactoryWithATwinIsPassedOver() {
    assertThat(
            PROJECT
                .registerIn(Mode.DIRECT.bare())
                .rows(
                    "SELECT ofRecord(m), ofBuilder(m), ofFactory(m) FROM (SELECT struct(5 AS"
                        + " amount) m)"))
        .isEqualTo("5, 5, 5");
  }

  @Test
  void unicodesLineSeparatorsStayText() {
    assertThat(
            PROJECT.registerIn(Mode.DIRECT.bare()).select("lines(struct(1 AS other)).`a\u2028b`"))
        .isEqualTo("\u2029\"\\\u2028");
  }
}
