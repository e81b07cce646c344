package io.sparkudf.internal.direct;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.call.FunctionCatalog;
import io.sparkudf.internal.call.SqlFunction;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.analysis.TableFunctionRegistry$;
import scala.Tuple3;

/** All that the rest of the runtime asks of Spark's internals. */
public final class DirectPath {
  private DirectPath() {}

  public static Column column(SqlFunction function, Column[] columns) {
    return Reflected.column(
        UdfCall.ofHelper(
            function, Arrays.stream(columns).map(Reflected::expression).collect(toList())));
  }

  /** With {@code portable}, the catalog registers the {@code UDFn} wrappers. */
  public static FunctionCatalog catalog(SparkSession spark, boolean portable) {
    return new DirectCatalog(spark, portable);
  }

  public static void inject(SparkSessionExtensions extensions, SqlFunction function) {
    Builder builder = new Builder(function);
    extensions.injectFunction(
        new Tuple3<>(new FunctionIdentifier(function.key()), builder.info(), builder));
  }

  /** Runs an action as each session first analyses a query, the one hook that needs no builder. */
  public static void atEachSession(
      SparkSessionExtensions extensions, Consumer<SparkSession> action) {
    extensions.injectCheckRule(
        spark -> {
          action.accept(spark);
          return plan -> scala.runtime.BoxedUnit.UNIT;
        });
  }

  /** The lower-case names of Spark's own functions. */
  public static Set<String> builtIns() {
    Set<String> names = new HashSet<>();
    for (Object identifiers :
        Arrays.<Object>asList(
            FunctionRegistry$.MODULE$.functionSet(),
            TableFunctionRegistry$.MODULE$.functionSet())) {
      Seqs.<FunctionIdentifier>toJava(identifiers)
          .forEach(identifier -> names.add(identifier.funcName()));
    }
    return names;
  }
}
