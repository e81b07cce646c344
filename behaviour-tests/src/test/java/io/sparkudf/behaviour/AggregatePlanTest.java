package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.sparkudf.SparkAggregate;
import io.sparkudf.SparkUdf;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Aggregates in queries whose plans Spark rearranges. */
class AggregatePlanTest {
  private static final String ROWS = " FROM (SELECT id, id % 4 AS x, id % 3 AS y FROM range(6))";

  private final Sql sql = Mode.DIRECT.sql();

  /** It is 0 for no rows, and NULL for many. */
  @SparkAggregate(name = "few_rows")
  static final class FewRows {
    long count;

    void add(long value) {
      count++;
    }

    void merge(FewRows other) {
      count += other.count;
    }

    Long result() {
      return count > 2 ? null : count;
    }
  }

  @SparkUdf
  static long hundredOver(long x) {
    return 100 / x;
  }

  @Test
  void aFilterGuardsTheArguments() {
    assertThat(sql.select("my_sum(hundredOver(x)) FILTER (WHERE x <> 0)" + ROWS)).isEqualTo("283");
    assertThat(
            sql.select(
                "(SELECT my_sum(hundredOver(x))"
                    + ROWS
                    + " WHERE x <> 0), (SELECT my_sum(x)"
                    + ROWS
                    + ")"))
        .isEqualTo("283, 7");
  }

  @Test
  void windowsOfOneCallKeepTheirFiltersApart() {
    assumeFalse(sql.spark().version().startsWith("3."));
    for (String function : List.of("list_sum", "my_sum")) {
      assertThat(
              sql.select(
                  "DISTINCT @(id) FILTER (WHERE x > 1) OVER (), @(id) OVER ()"
                          .replace("@", function)
                      + ROWS))
          .isEqualTo("5, 15");
    }
  }

  @Test
  void aResultIsNotTakenForThatOfNoRowsBesideASubquery() {
    assertThat(
            sql.select(
                "few_rows(id), whole_mean(id) IN (SELECT id FROM range(3)), count(DISTINCT x),"
                    + " count(DISTINCT y)"
                    + ROWS))
        .isEqualTo("null, true, 4, 3");
  }

  @Test
  void aDistinctCallSharesTheGroupOfABuiltInOne() {
    String columns = "my_sum(DISTINCT x), list_sum(DISTINCT x), count(DISTINCT x)" + ROWS;
    assertThat(sql.select(columns)).isEqualTo("6, 6, 4");
    assertThat(sql.rows("EXPLAIN SELECT " + columns)).doesNotContain("Expand");
  }

  @Test
  void havingMayNameAnAliasThatHidesAColumnOfAnotherType() {
    String groups = "count(s) AS s FROM VALUES (1, 'a'), (1, 'b'), (2, 'c') t(k, s) GROUP BY k";
    assertThat(sql.select(groups + " HAVING hundredOver(s) = 50")).isEqualTo("2");
    assertThat(sql.analysisError(groups + " HAVING my_sum(s) > 0")).contains("STRING");
  }

  @Test
  void aBatchedCallMayOrderAnAggregatesInput() {
    assumeFalse(sql.spark().version().startsWith("3."));
    assertThat(
            sql.select(
                "listagg(DISTINCT string(bulk(y)), ',') WITHIN GROUP (ORDER BY string(bulk(y))"
                    + " DESC)"
                    + ROWS))
        .isEqualTo("4,2");
  }
}
