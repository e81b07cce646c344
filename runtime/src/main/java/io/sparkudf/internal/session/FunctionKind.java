package io.sparkudf.internal.session;

import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.catalyst.compat.Capability;
import io.sparkudf.internal.catalyst.compat.Columns;
import io.sparkudf.internal.catalyst.expressions.Calls;
import io.sparkudf.internal.portable.PortableColumns;
import io.sparkudf.internal.portable.PortableRegistration;
import io.sparkudf.internal.spi.AggregateBody;
import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.spi.TableBody;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * How a kind of function enters a session, on each path. This class serves scalar functions, and a
 * subclass overrides what its kind does differently.
 */
class FunctionKind {
  private static final FunctionKind SCALAR = new FunctionKind();

  /** The overloads of a function are all of one kind. */
  static FunctionKind of(SqlFunction function) {
    Body body = function.overloads().get(0);
    if (body instanceof TableBody) {
      return new TableFunctionKind();
    }
    return body instanceof AggregateBody ? new AggregateFunctionKind() : SCALAR;
  }

  /** Without it, functions of this kind take the portable path. */
  Capability capability() {
    return Capability.CALLS;
  }

  /** The node of this kind that holds a scalar call. */
  Expression node(Expression call) {
    return call;
  }

  Column directColumn(SqlFunction function, Column[] columns) {
    return Columns.column(helperCall(function, columns));
  }

  final Expression helperCall(SqlFunction function, Column[] columns) {
    return node(Calls.ofHelper(function, columns, DirectRules::installInCurrentSession));
  }

  final Expression directCall(SqlFunction function, List<Expression> written) {
    return node(Calls.ofSql(function, written));
  }

  /**
   * A call by name that fails analysis with a problem. It is of this kind, so that Spark does not
   * object to something else first, such as an aggregate's DISTINCT or FILTER.
   */
  final Expression refusedCall(SqlFunction function, List<Expression> written, String problem) {
    Expression call = Calls.refused(function, written, problem);
    return capability().isPresent() ? node(call) : call;
  }

  Column portableColumn(SqlFunction function, Column[] columns, @Nullable SparkSession spark) {
    return PortableColumns.of(function, columns, spark);
  }

  void registerPortable(SqlFunction function, SparkSession spark) {
    PortableRegistration.register(function, spark);
  }

  /** Why a call by name cannot work on the portable path, if it cannot. */
  @Nullable String portableRefusal(SqlFunction function, boolean named, List<DataType> given) {
    return PortableRegistration.refusal(function, named, given);
  }

  /** Adds what a session needs besides the entry in its function registry. */
  void registered(FunctionBuilder builder, FunctionIdentifier identifier, SparkSession spark) {}

  /** Does the same for every session that an extension serves. */
  void injected(FunctionBuilder builder, SparkSessionExtensions extensions) {}
}
