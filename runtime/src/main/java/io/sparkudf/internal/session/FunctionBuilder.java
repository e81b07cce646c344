package io.sparkudf.internal.session;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.catalyst.compat.Seqs;
import java.util.List;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Tuple3;
import scala.runtime.AbstractFunction1;

/** What Spark's function registry calls with the arguments of each call by name. */
final class FunctionBuilder
    extends AbstractFunction1<scala.collection.Seq<Expression>, Expression> {
  final SqlFunction function;
  private final ExpressionInfo info;
  private final @Nullable Function1<scala.collection.Seq<Expression>, Expression> portable;

  FunctionBuilder(SqlFunction function) {
    this(function, null);
  }

  /** Wraps a portable UDF, to give a clear error for the calls that it cannot take. */
  FunctionBuilder(
      SqlFunction function,
      @Nullable Function1<scala.collection.Seq<Expression>, Expression> portable) {
    this.function = function;
    this.portable = portable;
    String className = function.owner() + FunctionCatalog.OWNER_MARK;
    this.info =
        new ExpressionInfo(
            className, null, function.name(), function.usage(), "", "", "", "", "", "", "java_udf");
  }

  boolean isDirect() {
    return portable == null;
  }

  ExpressionInfo info() {
    return info;
  }

  void injectInto(SparkSessionExtensions extensions) {
    extensions.injectFunction(new Tuple3<>(new FunctionIdentifier(function.key()), info(), this));
    FunctionKind.of(function).injected(this, extensions);
  }

  @Override
  public Expression apply(scala.collection.Seq<Expression> written) {
    List<Expression> arguments = Seqs.toJava(written);
    FunctionKind kind = FunctionKind.of(function);
    if (portable == null) {
      return kind.directCall(function, arguments);
    }
    String refusal =
        kind.portableRefusal(
            function,
            arguments.stream().anyMatch(NamedArgumentExpression.class::isInstance),
            arguments.stream().map(Expression::dataType).collect(toList()));
    return refusal == null
        ? portable.apply(written)
        : kind.refusedCall(function, arguments, refusal);
  }
}
