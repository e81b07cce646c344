package io.sparkudf.benchmarks;

import static io.sparkudf.benchmarks.ScalaEncoders.BOOLEAN;
import static io.sparkudf.benchmarks.ScalaEncoders.DATE;
import static io.sparkudf.benchmarks.ScalaEncoders.DECIMAL;
import static io.sparkudf.benchmarks.ScalaEncoders.DOUBLE;
import static io.sparkudf.benchmarks.ScalaEncoders.INT;
import static io.sparkudf.benchmarks.ScalaEncoders.LONG;
import static io.sparkudf.benchmarks.ScalaEncoders.STRING;
import static io.sparkudf.benchmarks.ScalaEncoders.array;
import static io.sparkudf.benchmarks.ScalaEncoders.caseClass;
import static io.sparkudf.benchmarks.ScalaEncoders.map;
import static io.sparkudf.benchmarks.ScalaEncoders.option;
import static io.sparkudf.benchmarks.ScalaEncoders.udf;

import io.sparkudf.benchmarks.Functions.Pair;
import io.sparkudf.benchmarks.Functions.Point;
import io.sparkudf.benchmarks.Functions.Sale;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import org.apache.spark.sql.UDFRegistration;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Function2;
import scala.Function3;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.Map;

/**
 * The typed Scala UDFs that a good engineer would write: on primitives, arrays and case classes.
 * Spark itself skips a call that has NULL for a primitive.
 */
public final class ScalaUdfs {
  private static final String PREFIX = Contender.SCALA_UDF.prefix();

  public record Customer(String name, int age) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Line(String item, Point[] path) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Order(long id, Line[] lines) {}

  interface Of1<A, R> extends Function1<@Nullable A, @Nullable R>, Serializable {}

  interface Of2<A, B, R> extends Function2<@Nullable A, @Nullable B, @Nullable R>, Serializable {}

  interface Of3<A, B, C, R>
      extends Function3<@Nullable A, @Nullable B, C, @Nullable R>, Serializable {}

  private interface OfLong extends Function1<Long, Long>, Serializable {}

  private interface OfLongs extends Function3<Long, Long, Long, Long>, Serializable {}

  private ScalaUdfs() {}

  static void registerAll(UDFRegistration registry) {
    registerScalars(registry);
    registerContainers(registry);
    registerCaseClasses(registry);
  }

  private static void registerScalars(UDFRegistration registry) {
    registry.register(PREFIX + "addOne", udf((OfLong) Functions::addOne, LONG, LONG));
    registry.register(
        PREFIX + "cycleDuration", udf((OfLongs) Functions::cycleDuration, LONG, LONG, LONG, LONG));
    Of1<LocalDate, LocalDate> nextDay = day -> day == null ? null : Functions.nextDay(day);
    registry.register(PREFIX + "nextDay", udf(nextDay, DATE, DATE));
    Of1<BigDecimal, BigDecimal> withTax = price -> price == null ? null : Functions.withTax(price);
    registry.register(PREFIX + "withTax", udf(withTax, DECIMAL, DECIMAL));
    registerText(registry, "firstName", text -> text == null ? null : Functions.firstName(text));
    registerText(registry, "isManager", text -> text == null ? null : Functions.isManager(text));
    registerText(registry, "stripped", text -> text == null ? null : Functions.stripped(text));
    registerText(registry, "shout", text -> text == null ? null : Functions.shout(text));
    registerText(registry, "tagged", text -> text == null ? null : Functions.tagged(text));
    registerText(registry, "surname", text -> text == null ? null : Functions.surname(text));
  }

  static void registerText(UDFRegistration registry, String name, Of1<String, String> function) {
    registry.register(PREFIX + name, udf(function, STRING, STRING));
  }

  private static void registerContainers(UDFRegistration registry) {
    Of1<double[], Double> sumAll = xs -> xs == null ? null : Functions.sumAll(xs);
    registry.register(PREFIX + "sumAll", udf(sumAll, DOUBLE, array(DOUBLE)));
    Of1<String[], String[]> longWords = words -> words == null ? null : longWords(words);
    registry.register(PREFIX + "longWords", udf(longWords, array(STRING), array(STRING)));
    Of2<Map<String, Long>, String, Option<Long>> lookUp =
        (map, key) -> map == null ? Option.empty() : map.get(key);
    registry.register(PREFIX + "lookUp", udf(lookUp, option(LONG), map(STRING, LONG), STRING));
    Of1<Map<String, Long>, Long> sumValues = map -> map == null ? null : sum(map.valuesIterator());
    registry.register(PREFIX + "sumValues", udf(sumValues, LONG, map(STRING, LONG)));
  }

  private static void registerCaseClasses(UDFRegistration registry) {
    AgnosticEncoder<?> pairs = array(caseClass(Pair.class, LONG, INT));
    Of3<long[], int[], Boolean, Pair[]> zip =
        (rows, lags, isChild) -> rows == null || lags == null ? null : zip(rows, lags, isChild);
    registry.register(PREFIX + "adjustAndZip", udf(zip, pairs, array(LONG), array(INT), BOOLEAN));

    AgnosticEncoder<?> point = caseClass(Point.class, DOUBLE, DOUBLE);
    Of1<Point, Point> shift = p -> p == null ? null : Functions.shift(p);
    registry.register(PREFIX + "shift", udf(shift, point, point));

    AgnosticEncoder<?> customer = caseClass(Customer.class, STRING, INT);
    Of1<Customer, Customer> older = c -> c == null ? null : new Customer(c.name(), c.age() + 1);
    registry.register(PREFIX + "older", udf(older, customer, customer));

    Of1<Sale, Double> revenue = sale -> sale == null ? null : Functions.revenue(sale);
    registry.register(
        PREFIX + "revenue", udf(revenue, DOUBLE, caseClass(Sale.class, LONG, DOUBLE, INT)));

    AgnosticEncoder<?> lines = array(caseClass(Line.class, STRING, array(point)));
    Of1<Order, Double> pathSum = order -> order == null ? null : pathSum(order);
    registry.register(
        PREFIX + "pathSum", udf(pathSum, DOUBLE, caseClass(Order.class, LONG, lines)));
  }

  private static String[] longWords(String[] words) {
    String[] kept = new String[words.length];
    int count = 0;
    for (String word : words) {
      if (Functions.isLong(word)) {
        kept[count++] = word;
      }
    }
    return Arrays.copyOf(kept, count);
  }

  private static long sum(Iterator<Long> values) {
    long sum = 0;
    while (values.hasNext()) {
      sum += values.next();
    }
    return sum;
  }

  private static Pair[] zip(long[] rows, int[] lags, boolean isChild) {
    Pair[] pairs = new Pair[rows.length];
    for (int i = 0; i < pairs.length; i++) {
      pairs[i] = new Pair(rows[i], lags[isChild ? 0 : i]);
    }
    return pairs;
  }

  private static double pathSum(Order order) {
    double sum = (double) order.id();
    for (Line line : order.lines()) {
      for (Point point : line.path()) {
        sum += point.x() + point.y() + line.item().length();
      }
    }
    return sum;
  }
}
