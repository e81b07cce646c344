package io.sparkudf.internal.session;

import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.catalyst.compat.Capability;
import io.sparkudf.internal.catalyst.tables.TableCalls;
import io.sparkudf.internal.portable.PortableRegistration;
import io.sparkudf.internal.spi.TableBody;
import io.sparkudf.internal.spi.ValueType;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Table functions. On the portable path a helper explodes the array of a call's rows. */
final class TableFunctionKind extends FunctionKind {
  private static final String NO_SQL =
      "table functions" + PortableRegistration.NEEDS_BUILDER + "use its helper.";

  @Override
  Capability capability() {
    return Capability.TABLES;
  }

  @Override
  Expression node(Expression call) {
    return TableCalls.generator(call);
  }

  @Override
  Column portableColumn(SqlFunction function, Column[] columns, @Nullable SparkSession spark) {
    Column rows = super.portableColumn(function, columns, spark);
    return function.first().result().members().get(0).type().shape() == ValueType.Shape.STRUCT
        ? functions.inline(rows)
        : functions.explode(rows).as(TableBody.VALUE_COLUMN);
  }

  @Override
  void registerPortable(SqlFunction function, SparkSession spark) {
    PortableRegistration.registerRefusal(function, spark, NO_SQL);
  }

  @Override
  String portableRefusal(SqlFunction function, boolean named, List<DataType> given) {
    return NO_SQL;
  }

  @Override
  void registered(FunctionBuilder builder, FunctionIdentifier identifier, SparkSession spark) {
    if (capability().isPresent()) {
      TableCalls.register(spark, identifier, builder.info(), builder);
    }
  }

  @Override
  void injected(FunctionBuilder builder, SparkSessionExtensions extensions) {
    TableCalls.inject(
        extensions, new FunctionIdentifier(builder.function.key()), builder.info(), builder);
  }
}
