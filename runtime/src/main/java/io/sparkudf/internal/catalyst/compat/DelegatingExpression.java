package io.sparkudf.internal.catalyst.compat;

import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.analysis.TypeCheckResult;
import org.apache.spark.sql.catalyst.expressions.Expression;

/**
 * Gives an expression another role, such as that of a generator. It has that expression's children,
 * and is shown, checked and compared as that expression is.
 */
public abstract class DelegatingExpression extends JavaExpression {
  private static final long serialVersionUID = 1L;

  protected final JavaExpression delegate;

  protected DelegatingExpression(Expression delegate) {
    super(((JavaExpression) delegate).arguments);
    this.delegate = (JavaExpression) delegate;
  }

  protected abstract Expression withDelegate(Expression newDelegate);

  @Override
  protected final Expression with(List<Expression> newArguments) {
    return withDelegate(delegate.with(newArguments));
  }

  @Override
  public final boolean resolved() {
    return delegate.resolved();
  }

  @Override
  public final TypeCheckResult checkInputDataTypes() {
    return delegate.checkInputDataTypes();
  }

  @Override
  public final boolean deterministic() {
    return delegate.deterministic();
  }

  @Override
  public final String prettyName() {
    return delegate.prettyName();
  }

  @Override
  protected final List<String> shownArguments(Function<Expression, String> show) {
    return delegate.shownArguments(show);
  }

  @Override
  protected final List<?> fields() {
    return delegate.fields();
  }
}
