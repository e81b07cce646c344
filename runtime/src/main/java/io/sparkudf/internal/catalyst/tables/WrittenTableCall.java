package io.sparkudf.internal.catalyst.tables;

import io.sparkudf.internal.catalyst.compat.Reflection;
import java.lang.reflect.Constructor;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import scala.Option;

/** A call of a table function as the analyser sees it. The optimiser's first step replaces it. */
public abstract class WrittenTableCall extends TableCall
    implements RuntimeReplaceable, TimeZoneAwareExpression {
  private static final long serialVersionUID = 1L;
  private static final Constructor<?> SUBCLASS = complete(WrittenTableCall.class);

  public WrittenTableCall(Expression call) {
    super(call);
  }

  static TableCall of(Expression call) {
    return Reflection.invoke(SUBCLASS, null, call);
  }

  @Override
  protected final Expression withDelegate(Expression call) {
    return of(call);
  }

  @Override
  public final Option<String> timeZoneId() {
    return ((TimeZoneAwareExpression) delegate).timeZoneId();
  }

  @Override
  public final TimeZoneAwareExpression withTimeZone(String zone) {
    return (TimeZoneAwareExpression)
        of((Expression) ((TimeZoneAwareExpression) delegate).withTimeZone(zone));
  }

  @Override
  public final Expression replacement() {
    return BoundTableCall.of(((RuntimeReplaceable) delegate).replacement());
  }

  @Override
  public final Expression canonicalized() {
    return resolved() ? replacement().canonicalized() : super.canonicalized();
  }

  @Override
  public final scala.collection.Iterator<InternalRow> rows(InternalRow input) {
    throw new IllegalStateException("The optimiser has not replaced " + this);
  }
}
