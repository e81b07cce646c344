package io.sparkudf.internal.session;

import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.catalyst.aggregates.AggregateCalls;
import io.sparkudf.internal.catalyst.compat.Capability;
import io.sparkudf.internal.portable.PortableAggregates;
import io.sparkudf.internal.portable.PortableRegistration;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Aggregate functions. */
final class AggregateFunctionKind extends FunctionKind {
  @Override
  Capability capability() {
    return Capability.AGGREGATES;
  }

  @Override
  Expression node(Expression call) {
    return AggregateCalls.function(call);
  }

  @Override
  Column directColumn(SqlFunction function, Column[] columns) {
    return AggregateCalls.column(helperCall(function, columns));
  }

  @Override
  Column portableColumn(SqlFunction function, Column[] columns, @Nullable SparkSession spark) {
    return PortableAggregates.column(function, columns, spark);
  }

  @Override
  void registerPortable(SqlFunction function, SparkSession spark) {
    PortableRegistration.registerRefusal(function, spark, PortableAggregates.BY_NAME);
  }

  @Override
  String portableRefusal(SqlFunction function, boolean named, List<DataType> given) {
    return PortableAggregates.BY_NAME;
  }
}
