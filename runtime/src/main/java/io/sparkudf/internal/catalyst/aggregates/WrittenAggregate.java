package io.sparkudf.internal.catalyst.aggregates;

import io.sparkudf.internal.catalyst.compat.Seqs;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import io.sparkudf.internal.state.PrimitiveState;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.analysis.TypeCheckResult;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import scala.Enumeration;
import scala.Option;

/**
 * An aggregate as the query writes it, which is what the analyser sees. The optimiser's first step
 * replaces it with the function that suits its state, so it never runs.
 */
final class WrittenAggregate extends ObjectAggregate
    implements RuntimeReplaceable, TimeZoneAwareExpression {
  private static final long serialVersionUID = 1L;

  WrittenAggregate(AggregateContent content) {
    super(content, 0, 0);
  }

  @Override
  WrittenAggregate with(AggregateContent newContent) {
    return new WrittenAggregate(newContent);
  }

  @Override
  public Option<String> timeZoneId() {
    return ((TimeZoneAwareExpression) content.call).timeZoneId();
  }

  @Override
  public TimeZoneAwareExpression withTimeZone(String zone) {
    return with(
        content.withCall((Expression) ((TimeZoneAwareExpression) content.call).withTimeZone(zone)));
  }

  @Override
  public boolean resolved() {
    return content.call.resolved() && content.realRow().resolved();
  }

  @Override
  public TypeCheckResult checkInputDataTypes() {
    return content.call.checkInputDataTypes();
  }

  @Override
  public Expression replacement() {
    AggregateContent bound =
        content.bound((BoundMethodCall) ((RuntimeReplaceable) content.call).replacement());
    return PrimitiveState.isHeldBy(bound.binding().callee().body())
        ? new PrimitiveAggregate(bound)
        : new ObjectAggregate(bound, 0, 0);
  }

  @Override
  public Expression canonicalized() {
    return resolved() ? replacement().canonicalized() : super.canonicalized();
  }

  @Override
  public boolean nullable() {
    return !resolved() || replacement().nullable();
  }

  @Override
  public Option<Literal> defaultResult() {
    return ((AggregateFunction) replacement()).defaultResult();
  }

  @Override
  public scala.collection.immutable.Seq<Enumeration.Value> nodePatterns() {
    return Seqs.toScala(
        Arrays.asList(TreePattern.RUNTIME_REPLACEABLE(), TreePattern.TIME_ZONE_AWARE_EXPRESSION()));
  }

  // Scala's traits initialise their fields through the next methods, which Java never needs.

  @Override
  public void
      org$apache$spark$sql$catalyst$expressions$RuntimeReplaceable$_setter_$nodePatterns_$eq(
          scala.collection.Seq<Enumeration.Value> patterns) {}

  @Override
  public void
      org$apache$spark$sql$catalyst$expressions$TimeZoneAwareExpression$_setter_$nodePatterns_$eq(
          scala.collection.Seq<Enumeration.Value> patterns) {}
}
