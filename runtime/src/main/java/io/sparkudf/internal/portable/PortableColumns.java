package io.sparkudf.internal.portable;

import static java.util.stream.Collectors.joining;

import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.spi.ScalarBody;
import io.sparkudf.internal.spi.Signature;
import io.sparkudf.internal.spi.ValueType;
import io.sparkudf.internal.types.Literals;
import io.sparkudf.internal.types.SqlTypes;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Makes the column of a helper call out of one of Spark's own UDFs. */
public final class PortableColumns {
  /**
   * Spark compares UDFs by identity, so equal helper calls must share one. An entry lasts as long
   * as some plan holds its call.
   */
  private static final Map<Object, WeakReference<UserDefinedFunction>> SHARED = new WeakHashMap<>();

  private PortableColumns() {}

  public static Column of(SqlFunction function, Column[] columns, @Nullable SparkSession spark) {
    PortableRegistration.requireHelper(function);
    Signature signature = function.first();
    List<Column> arguments = oneForEachParameter(signature, columns);
    boolean zoned = dependsOnZone(signature);
    boolean packed =
        arguments.size() + (zoned ? 1 : 0) > Signature.MAX_UNNAMED_UDF_ARITY
            || PackedVarargs.needsTheWholeCall(signature);
    if (packed) {
      arguments = new ArrayList<>(Collections.singletonList(struct(arguments)));
    }
    if (zoned) {
      arguments.add(zoneOfAnalysis(spark));
    }
    PortableInvoker call = new PortableInvoker(function, packed, /* ofHelper= */ true, spark);
    Object udf =
        zoned
            ? UdfObjects.ofArity(arguments.size(), call::applyInZone)
            : packed
                ? UdfObjects.ofArity(1, call::apply)
                : ((ScalarBody) function.overloads().get(0)).newUdf(call);
    UserDefinedFunction named = PortableRegistration.named(function, udf);
    if (signature.isDeterministic()) {
      named =
          shared(
              Arrays.asList(function, Arrays.asList(columns.clone()), call.context()), named, call);
    }
    Column column = named.apply(arguments.toArray(new Column[0]));
    // The zone is no part of the column's name.
    return zoned ? namedAsTheCall(column, function, columns) : column;
  }

  static Column namedAsTheCall(Column result, SqlFunction function, Column[] columns) {
    return result.as(
        Arrays.stream(columns)
            .map(Column::toString)
            .collect(joining(", ", function.name() + "(", ")")));
  }

  /** Fills in the defaults, and packs the varargs. */
  static List<Column> oneForEachParameter(Signature signature, Column[] columns) {
    int fixed = signature.columns().size() - (signature.isVarargs() ? 1 : 0);
    List<Column> arguments = new ArrayList<>();
    for (int i = 0; i < fixed; i++) {
      arguments.add(
          i < columns.length
              ? columns[i]
              : functions.lit(Literals.defaultOf(signature.columns().get(i))));
    }
    if (signature.isVarargs()) {
      // Unlike named_struct, this lets Spark expand a star.
      arguments.add(
          functions.struct(
              Arrays.copyOfRange(columns, Math.min(fixed, columns.length), columns.length)));
    }
    return arguments;
  }

  static boolean dependsOnZone(Signature signature) {
    return signature.columns().stream().anyMatch(column -> dependsOnZone(column.type()));
  }

  private static boolean dependsOnZone(ValueType parameter) {
    return SqlTypes.contains(
        SqlTypes.of(parameter),
        type -> type instanceof TimestampType || type instanceof TimestampNTZType);
  }

  /**
   * Analysis fixes the zone of {@code date_format} as it does that of a cast, so a view or a cached
   * plan keeps it. The legacy formatter has no pattern for a zone's ID.
   */
  static Column zoneOfAnalysis(@Nullable SparkSession spark) {
    boolean legacy =
        spark != null
            && spark.conf().get("spark.sql.legacy.timeParserPolicy").equalsIgnoreCase("LEGACY");
    return legacy
        ? functions.current_timezone()
        : functions.date_format(functions.timestamp_seconds(functions.lit(0)), "VV");
  }

  /** This never uses {@code array}, in which Spark would first coerce all columns to one type. */
  static Column struct(List<Column> columns) {
    Column[] namesAndValues = new Column[2 * columns.size()];
    Arrays.setAll(
        namesAndValues, i -> i % 2 == 0 ? functions.lit("_" + i / 2) : columns.get(i / 2));
    return functions.callUDF("named_struct", namesAndValues);
  }

  private static UserDefinedFunction shared(
      Object key, UserDefinedFunction udf, PortableInvoker call) {
    synchronized (SHARED) {
      WeakReference<UserDefinedFunction> entry = SHARED.get(key);
      UserDefinedFunction known = entry == null ? null : entry.get();
      if (known != null) {
        return known;
      }
      SHARED.remove(key);
      SHARED.put(key, new WeakReference<>(udf));
      call.retain(key, udf);
      return udf;
    }
  }
}
