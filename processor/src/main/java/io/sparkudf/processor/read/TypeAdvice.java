package io.sparkudf.processor.read;

import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Names;
import java.util.List;
import java.util.Map;

/** Suggests a type to use in place of one that has no SQL type. */
final class TypeAdvice {
  /** The first pattern that matches a type's name gives its advice. */
  private static final List<Map.Entry<String, String>> ADVICE =
      List.of(
          Map.entry("java.lang.StringBu.*|.*UTF8String|.*hadoop.io.Text", "Use String"),
          Map.entry(
              "org.apache.hadoop.*Writable.*",
              "Use the Java type of its value, such as int or byte[]"),
          Map.entry(
              "java.lang.Object", "Name the type, or use a type variable that a column has too"),
          Map.entry("java.util.*Map.*Entry|scala.Tuple.*", "Use a record"),
          Map.entry("org.apache.spark.sql.types.Decimal", "Use BigDecimal"),
          Map.entry("java.net.URL", "Use URI"),
          Map.entry("java.util.BitSet", "Use long[], or write an adapter"),
          Map.entry(
              "java.lang.Number|java.util.concurrent.atomic.*", "Use long, double or BigDecimal"),
          Map.entry("scala.Option", "Use Optional, or a box such as Integer"),
          Map.entry("java.util.*Calendar", "Use Instant, LocalDateTime or LocalDate"),
          Map.entry("java.time.OffsetTime|java.sql.Time", "Use LocalTime"),
          Map.entry("java.time.Year", "Use int"),
          Map.entry("java.time.ZoneOffset", "Use ZoneId"),
          Map.entry("(java|scala)\\..*Map|java.util.Properties", "Use java.util.Map"),
          Map.entry("(java|scala)\\..*Set", "Use java.util.Set"),
          Map.entry(
              "(java|scala)\\..*(List|Iterable|Iterator|Stream|Queue|Deque|Seq|Array|Vector)",
              "Use java.util.List"),
          Map.entry("org.apache.spark.ml.linalg.*Vector", "Use " + Names.VECTOR),
          Map.entry("org.apache.spark.sql.Column", "Declare the type of the column's values"));

  private TypeAdvice() {}

  static String forType(TypeName type) {
    String name = JavaNames.erased(type).toString();
    return ADVICE.stream()
        .filter(advice -> name.matches(advice.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(
            "Use a primitive, String, an enum, a decimal, a java.time type, an array, List, Set,"
                + " Map, Optional, a record or a bean, or write an adapter");
  }
}
