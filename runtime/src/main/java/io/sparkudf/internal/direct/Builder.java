package io.sparkudf.internal.direct;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.call.FunctionCatalog;
import io.sparkudf.internal.call.SqlFunction;
import io.sparkudf.internal.portable.PortableCalls;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.runtime.AbstractFunction1;

/** What Spark's function registry calls with the arguments of each call by name. */
final class Builder extends AbstractFunction1<scala.collection.Seq<Expression>, Expression> {
  final SqlFunction function;
  private final @Nullable Function1<scala.collection.Seq<Expression>, Expression> portable;

  Builder(SqlFunction function) {
    this(function, null);
  }

  /** Stands before a portable UDF, to refuse in our words the calls that it cannot take. */
  Builder(
      SqlFunction function,
      @Nullable Function1<scala.collection.Seq<Expression>, Expression> portable) {
    this.function = function;
    this.portable = portable;
  }

  boolean isDirect() {
    return portable == null;
  }

  ExpressionInfo info() {
    String className = function.owner() + FunctionCatalog.OWNER_MARK;
    return new ExpressionInfo(
        className, null, function.name(), function.usage(), "", "", "", "", "", "", "java_udf");
  }

  @Override
  public Expression apply(scala.collection.Seq<Expression> written) {
    List<Expression> arguments = Seqs.toJava(written);
    if (portable == null) {
      return UdfCall.ofSql(function, arguments, null);
    }
    String refusal =
        PortableCalls.refusal(
            function,
            arguments.stream().anyMatch(NamedArgumentExpression.class::isInstance),
            arguments.stream().map(Expression::dataType).collect(toList()));
    return refusal == null ? portable.apply(written) : UdfCall.ofSql(function, arguments, refusal);
  }
}
