package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.udf;

import io.sparkudf.SparkUdf;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataTypes;

/**
 * Functions that each have a hand-written twin of the same name, so that one query can run on
 * either. Both record their calls.
 */
final class TwinFunctions {
  /** A local property, which Spark hands on to a query's other threads and to its tasks. */
  private static final String RECORDING = "recording";

  private static final Map<String, Set<String>> RECORDINGS = new ConcurrentHashMap<>();

  private TwinFunctions() {}

  record Pair(Long x, Long y) {}

  /** Tells a NULL struct from a struct of NULLs only if its parameter takes null. */
  record StrictPair(long x, Long y) {}

  record Nest(Pair p) {}

  record Added(Long added) {}

  @SparkUdf
  static Long scramble(Long x) {
    see("scramble", x);
    return x == null || x % 7 == 3 ? null : (Long) (x * 31 % 101);
  }

  @SparkUdf
  static Long scatter(long x) {
    see("scatter", x);
    return x * 17 % 89;
  }

  @SparkUdf(skipNulls = true)
  static String spell(Long x) {
    see("spell", x);
    return x % 5 == 0 ? null : "t" + x;
  }

  @SparkUdf
  static long lettersIn(String text) {
    see("lettersIn", text);
    return text == null ? -1 : text.length();
  }

  @SparkUdf(pure = true)
  static long halve(long x) {
    seePure("halve", x);
    return x / 2;
  }

  @SparkUdf(pure = true)
  static long quotient(long x) {
    seePure("quotient", x);
    return 100 / x;
  }

  @SparkUdf
  static long increment(long x) {
    see("increment", x);
    return x + 1;
  }

  @SparkUdf(skipNulls = true)
  static long elementSum(long[] xs) {
    see("elementSum", Arrays.toString(xs));
    return Arrays.stream(xs).sum();
  }

  @SparkUdf
  static long[] lowBits(long x) {
    see("lowBits", x);
    return LongStream.range(0, 2).filter(bit -> (x >> bit & 1) == 1).toArray();
  }

  @SparkUdf(cacheSize = 4)
  static byte[] bytesOf(long x) {
    see("bytesOf", x);
    return new byte[] {(byte) (x % 5)};
  }

  /** Registers a hand-written UDF that changes its argument in place. */
  static void addBump(SparkSession spark) {
    twin(spark, "bump", (byte[] bytes) -> bytes == null ? null : (Long) (long) ++bytes[0]);
  }

  @SparkUdf
  static long parseKey(String text) {
    see("parseKey", text);
    return Long.parseLong(text);
  }

  @SparkUdf(skipNulls = true)
  static Function<Long, Long> shifted(Integer amount) {
    return x -> {
      see("shifted", amount + " " + x);
      return x + amount;
    };
  }

  @SparkUdf
  static long pairCode(Pair pair) {
    see("pairCode", pair);
    return pair == null ? -1 : digits(pair.x(), pair.y());
  }

  @SparkUdf(skipNulls = true)
  static Long pairX(Pair pair) {
    see("pairX", pair);
    return pair.x();
  }

  @SparkUdf(skipNulls = true)
  static long strictCode(StrictPair pair) {
    see("strictCode", pair);
    return digits(pair.x(), pair.y());
  }

  @SparkUdf(skipNulls = true)
  static long nestCode(Nest nest) {
    see("nestCode", nest);
    return nest.p() == null ? -1 : digits(nest.p().x(), nest.p().y());
  }

  @SparkUdf(skipNulls = true)
  static long addedOrZero(Added struct) {
    see("addedOrZero", struct);
    return Objects.requireNonNullElse(struct.added(), 0L);
  }

  /** Gives 1002 for 1 and 2. A NULL counts as 999. */
  private static long digits(Long x, Long y) {
    return Objects.requireNonNullElse(x, 999L) * 1000 + Objects.requireNonNullElse(y, 999L);
  }

  /** A new session in which these names are hand-written UDFs. */
  static Sql byHand(Mode mode, String... settings) {
    SparkSession spark = mode.bare(settings);
    twin(spark, "scramble", TwinFunctions::scramble);
    twin(spark, "scatter", (Long x) -> x == null ? null : scatter(x));
    neverNullTwin(spark, "lettersIn", TwinFunctions::lettersIn);
    twin(spark, "parseKey", TwinFunctions::parseKey);
    neverNullTwin(spark, "pairCode", (Row s) -> pairCode(pair(s)));
    twin(spark, "pairX", (Row s) -> s == null ? null : pairX(pair(s)));
    twin(
        spark,
        "strictCode",
        (Row s) ->
            s == null || pair(s).x() == null
                ? null
                : strictCode(new StrictPair(pair(s).x(), pair(s).y())));
    twin(spark, "nestCode", (Row s) -> s == null ? null : nestCode(new Nest(pair(s.getAs("p")))));
    twin(
        spark,
        "addedOrZero",
        (Row s) -> s == null ? null : addedOrZero(new Added(s.getAs("added"))));
    twin(spark, "increment", (Long x) -> x == null ? null : increment(x));
    twin(spark, "halve", (Long x) -> x == null ? null : halve(x));
    twin(spark, "quotient", (Long x) -> x == null ? null : quotient(x));
    twin(spark, "elementSum", TwinFunctions::elementSumByHand);
    UDF1<Long, long[]> lowBits = x -> x == null ? null : lowBits(x);
    spark.udf().register("lowBits", lowBits, DataTypes.createArrayType(DataTypes.LongType, false));
    UDF1<Long, byte[]> bytesOf = x -> x == null ? null : bytesOf(x);
    spark.udf().register("bytesOf", bytesOf, DataTypes.BinaryType);
    addBump(spark);
    UDF1<Long, String> spell = x -> x == null ? null : spell(x);
    spark.udf().register("spell", spell, DataTypes.StringType);
    UDF2<Integer, Long, Long> shifted = (amount, x) -> x == null ? null : shifted(amount).apply(x);
    spark.udf().register("shifted", shifted, DataTypes.LongType);
    return new Sql(spark);
  }

  private static Long elementSumByHand(scala.collection.Seq<Long> xs) {
    List<Long> list = xs == null ? null : RowFactory.create(xs).getList(0);
    return list == null || list.contains(null)
        ? null
        : elementSum(list.stream().mapToLong(Long::longValue).toArray());
  }

  private static <T> void twin(SparkSession spark, String name, UDF1<T, Long> function) {
    spark.udf().register(name, function, DataTypes.LongType);
  }

  /** Spark simplifies a plan around a result that is never NULL, so it must know that of both. */
  private static <T> void neverNullTwin(SparkSession spark, String name, UDF1<T, Long> function) {
    spark.udf().register(name, udf(function, DataTypes.LongType).asNonNullable());
  }

  private static Pair pair(Row struct) {
    return struct == null ? null : new Pair(struct.getAs("x"), struct.getAs("y"));
  }

  /** The driver folds calls of pure functions, which no row may reach. */
  private static void seePure(String function, long argument) {
    see(function, argument + (TaskContext.get() == null ? " on the driver" : ""));
  }

  static void see(String function, Object argument) {
    Calls.count(function);
    TaskContext task = TaskContext.get();
    String recording =
        task == null
            ? SparkContext.getOrCreate().getLocalProperty(RECORDING)
            : task.getLocalProperty(RECORDING);
    if (recording != null) {
      RECORDINGS.get(recording).add(function + " " + argument);
    }
  }

  /** From now on, collects the distinct calls that this thread's queries make, with arguments. */
  static Set<String> recordCalls(SparkSession spark) {
    String recording = Thread.currentThread().getName();
    spark.sparkContext().setLocalProperty(RECORDING, recording);
    Set<String> calls = ConcurrentHashMap.newKeySet();
    RECORDINGS.put(recording, calls);
    return calls;
  }
}
