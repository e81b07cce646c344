package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.SparkPlan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Wherever Spark moves or copies a generator, ours gives the rows that {@code explode} gives. */
class TablePlanTest {
  private static final Sql SQL = Mode.DIRECT.sql("spark.sql.codegen.factoryMode=FALLBACK");

  static {
    SQL.parquet(
        "sizes",
        "SELECT id, int(nullif(id % 4, 3)) AS n, repeat('x', int(id)) AS s FROM range(12)");
  }

  /** {@code F[x]} is the numbers from 1 to x. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, s, v FROM sizes LATERAL VIEW OUTER F[n] g AS v ORDER BY v DESC, id LIMIT 7",
        "SELECT n, v, max(s) FROM (SELECT * FROM sizes DISTRIBUTE BY n) LATERAL VIEW F[n] g AS v"
            + " GROUP BY n, v",
        "SELECT c, v FROM (SELECT n, count(*) c FROM sizes GROUP BY n) LATERAL VIEW F[n] g AS v",
        "WITH w AS (SELECT s, v FROM sizes LATERAL VIEW F[n] g AS v)"
            + " SELECT /*+ MERGE(a) */ a.s, b.s FROM w a JOIN w b ON a.v = b.v",
        "SELECT /*+ MERGE(a) */ * FROM (SELECT F[n] AS v FROM sizes) a"
            + " JOIN (SELECT F[id] AS v FROM sizes) b USING (v)",
        "SELECT id, v FROM sizes LEFT JOIN LATERAL F[n] g(v) ON true",
        "SELECT id, (SELECT sum(v) FROM F[n] g(v)) FROM sizes",
        "SELECT id, sum(v) OVER (PARTITION BY n ORDER BY id, v) FROM sizes, LATERAL F[n] g(v)",
        "SELECT id, v FROM sizes LATERAL VIEW F[int(rand(7) * 4)] g AS v",
        "SELECT id, v FROM sizes LATERAL VIEW F[size(filter(array(1, 2), x -> x < n))] g AS v",
        "SELECT input_file_name(), F[n] FROM sizes",
        "SELECT id FROM sizes LATERAL VIEW F[n] g AS v",
        "SELECT r, v FROM (SELECT n, rand(7) AS r FROM sizes) LATERAL VIEW F[n] g AS v",
        "SELECT r, sum(v) FROM (SELECT n, rand(7) AS r FROM sizes) LATERAL VIEW F[n] g AS v GROUP"
            + " BY r",
        "SELECT s, F[n] FROM (SELECT n, s FROM sizes UNION ALL SELECT 2, string(id) FROM range(3))",
        "SELECT count(*), max(v) FROM (SELECT n FROM sizes UNION ALL SELECT int(id) FROM range(3))"
            + " LATERAL VIEW OUTER F[n] g AS v",
        "SELECT count(*) FROM (SELECT F[2] FROM sizes LIMIT 9)",
        "SELECT s, F[n] FROM sizes EXCEPT ALL SELECT s, F[1] FROM sizes"
      })
  void givesWhatExplodeGives(String query) {
    String call = "F\\[(.*?)]";
    List<String> expected =
        rows(query.replaceAll(call, "explode(slice(sequence(1, 12), 1, int($1)))"));
    assertThat(rows(query.replaceAll(call, "span(1, $1)"))).isNotEmpty().isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"value", "sum(value)"})
  void itRunsInTheStageOfItsInput(String result) {
    Sql sql = Mode.DIRECT.sql("spark.sql.adaptive.enabled=false");
    Dataset<Row> query =
        sql.spark().sql("SELECT " + result + " FROM range(4), LATERAL span(1, id)");
    query.collectAsList();
    SparkPlan plan = query.queryExecution().executedPlan();
    assertThat(plan).asString().contains("*(1) TableCall span(", "*(1) Range");
    SparkPlan call = plan.find(node -> node.nodeName().equals("TableCall")).get();
    assertThat(call.longMetric("numOutputRows").value()).isEqualTo(6);
  }

  @Test
  void itRunsWhereSparkGivesUpOnAStagesCode() {
    Sql sql = Mode.DIRECT.sql("spark.sql.codegen.hugeMethodLimit=1");
    assertThat(sql.rows("SELECT id, value FROM range(3) LATERAL VIEW OUTER span(1, id) s"))
        .isEqualTo("0, null; 1, 1; 2, 1; 2, 2");
  }

  @Test
  void itRunsWhereGeneratedCodeCannotNameOurClasses() {
    Dataset<Row> query = SQL.spark().sql("SELECT wordsOf('a ' || id) FROM range(1)");
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(
        new ClassLoader(usual) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("io.sparkudf.")) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
          }
        });
    try {
      assertThat(query.collectAsList()).hasToString("[[0,a], [1,0]]");
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  @Test
  void itsRowsCanBeCached() {
    Dataset<Row> words = SQL.spark().sql("SELECT id, wordsOf(s || ' y') FROM sizes WHERE id = 2");
    assertThat(Sql.text(words.cache())).isEqualTo("2, 0, xx; 2, 1, y");
    assertThat(words.select("text").queryExecution().executedPlan())
        .asString()
        .contains("InMemoryTableScan");
    words.unpersist();
  }

  @Test
  void smallPartitionsBelowItAreMergedInAUnionToo() {
    String query =
        "SELECT span(1, 2) FROM (SELECT DISTINCT id % 3 FROM range(9) UNION ALL SELECT 1)";
    Sql sql = Mode.DIRECT.sql("spark.sql.shuffle.partitions=20");
    assertThat(sql.spark().sql(query).rdd().getNumPartitions()).isEqualTo(2);
  }

  @Test
  void aDroppedFunctionIsGoneFromFromToo() {
    Sql sql = Mode.DIRECT.sql();
    sql.spark().sql("DROP TEMPORARY FUNCTION span");
    assertThat(sql.analysisError("* FROM span(1, 2)"))
        .containsPattern("UNRESOLVABLE_TABLE_VALUED_FUNCTION|ROUTINE_NOT_FOUND");
    assertThat(SQL.select("* FROM span(1, 2)")).isEqualTo("1; 2");
    Udfs.registerAll(sql.spark());
    assertThat(sql.select("* FROM span(1, 2)")).isEqualTo("1; 2");
  }

  private static List<String> rows(String query) {
    return SQL.spark().sql(query).collectAsList().stream().map(Row::toString).sorted().toList();
  }
}
