package io.sparkudf.internal.portable;

import static java.util.Objects.requireNonNull;

import io.sparkudf.SparkUdfException;
import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.bind.Callee;
import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.cursors.Cursor;
import io.sparkudf.internal.cursors.SingleWriter;
import io.sparkudf.internal.exec.Failures;
import io.sparkudf.internal.exec.SparkErrors;
import io.sparkudf.internal.exec.TaskLocal;
import io.sparkudf.internal.spi.AggregateBody;
import io.sparkudf.internal.spi.Member;
import io.sparkudf.internal.state.Groups;
import io.sparkudf.internal.types.Binder;
import io.sparkudf.internal.types.Sessions;
import io.sparkudf.internal.types.Settings;
import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.SqlTypes;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders;
import org.apache.spark.sql.catalyst.encoders.ExpressionEncoder;
import org.apache.spark.sql.catalyst.encoders.RowEncoder;
import org.apache.spark.sql.expressions.Aggregator;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Runs an aggregate's body as one of Spark's own aggregators. Its input is a row of the arguments
 * and, if they need it, the time zone; it is NULL where Spark feeds in a row of another group. Its
 * output is a row that holds the result, and so is never NULL.
 */
final class PortableAggregator extends Aggregator<byte[], GroupBuffer, Option<Row>> {
  private static final long serialVersionUID = 1L;

  static final String RESULT = "result";

  private final Callee callee;
  private final PortableSettings settings;
  private final boolean connect;
  private final StructType resultType;
  private final RowBytes rows = new RowBytes();
  private final TaskLocal<Bound> bindings = new TaskLocal<>();

  PortableAggregator(SqlFunction function, @Nullable SparkSession spark) {
    this.callee =
        new Callee(
            function,
            function.overloads().get(0),
            requireNonNull(function.fixedConstants()),
            spark);
    this.settings = new PortableSettings(spark);
    this.connect = Sessions.isConnect(spark);
    this.resultType = resultTypeOf(function);
  }

  static StructType resultTypeOf(SqlFunction function) {
    return new StructType().add(RESULT, SqlTypes.of(function.first().result()));
  }

  @Override
  public GroupBuffer zero() {
    return step(bound -> bufferOf(bound.groups.create(), bound));
  }

  @Override
  public GroupBuffer reduce(GroupBuffer buffer, byte @Nullable [] input) {
    return input == null
        ? buffer
        : step(
            bound -> {
              GroupBuffer open = opened(buffer, bound);
              add(requireNonNull(open.group()), rows.read(input), bound);
              return open;
            });
  }

  private void add(Object group, Row call, Bound known) {
    @Nullable Object[] row = SparkValues.fields(call);
    int count = callee.signature().columns().size();
    Bound bound = row.length > count ? known.inZone(String.valueOf(row[count])) : known;
    Slot arguments = bound.binding.arguments();
    @Nullable Object[] values = Arrays.copyOf(row, count);
    Cursor in = null;
    try {
      if (callee.signature().isVarargs()) {
        values[count - 1] =
            PackedVarargs.of(values[count - 1], arguments, /* byHelper= */ true, call);
      }
      in = new ValueCursor.OfArray(arguments, values);
      ((AggregateBody) callee.body()).add(group, in);
    } catch (Throwable e) {
      throw Failures.explain(bound.binding, "add", e, in);
    }
  }

  @Override
  public GroupBuffer merge(GroupBuffer buffer, GroupBuffer other) {
    return step(
        bound -> {
          GroupBuffer open = opened(buffer, bound);
          bound.groups.merge(
              requireNonNull(open.group()), requireNonNull(opened(other, bound).group()));
          return open;
        });
  }

  @Override
  public Option<Row> finish(GroupBuffer buffer) {
    try {
      return Option.apply(resultOf(buffer));
    } catch (Exception e) {
      // Beside several DISTINCT groups, Spark finishes empty groups that it never uses. A result
      // that drains its state leaves any group looking empty.
      if (failsOnNoRows() && Arrays.equals(buffer.getState(), zero().getState())) {
        return Option.empty();
      }
      throw e;
    }
  }

  private boolean failsOnNoRows() {
    try {
      resultOf(zero());
      return false;
    } catch (Exception e) {
      return true;
    }
  }

  Row resultOf(GroupBuffer buffer) {
    SingleWriter written =
        step(
            bound -> {
              SingleWriter out = new SingleWriter(new UdfFormat(connect), bound.binding.result());
              bound.groups.result(requireNonNull(opened(buffer, bound).group()), out);
              return out;
            });
    return RowFactory.create(new Object[] {written.result()});
  }

  private GroupBuffer opened(GroupBuffer buffer, Bound bound) {
    return buffer.group() != null
        ? buffer
        : bufferOf(bound.groups.fromBytes(buffer.getState()), bound);
  }

  private GroupBuffer bufferOf(Object group, Bound bound) {
    return new GroupBuffer(group, () -> step(unused -> bound.groups.toBytes(group)));
  }

  private <T> T step(Function<Bound, T> work) {
    try {
      Bound bound = bindings.get();
      return work.apply(bound != null ? bound : bindings.set(new Bound(settings.current())));
    } catch (SparkUdfException e) {
      throw SparkErrors.raise(callee, e);
    }
  }

  @Override
  public Encoder<GroupBuffer> bufferEncoder() {
    return Encoders.bean(GroupBuffer.class);
  }

  /** Unlike {@link Encoders#row}, this takes NULL, and both kinds of dates and times. */
  @Override
  public Encoder<Option<Row>> outputEncoder() {
    AgnosticEncoder<Option<Row>> encoder =
        new AgnosticEncoders.OptionEncoder<>(RowEncoder.encoderFor(resultType, true));
    // Spark 3.5 takes only the kind of encoder that it makes itself.
    return Encoders.BINARY() instanceof AgnosticEncoder
        ? encoder
        : ExpressionEncoder.apply(encoder);
  }

  /** The call under one query's settings. Its types are not known until the values come. */
  private final class Bound {
    final Binding binding;
    final Groups groups;

    Bound(Settings now) {
      Binder binder = new Binder(now);
      List<Member> columns = callee.signature().columns();
      Slot arguments =
          binder.argumentsInOrder(columns, Collections.nCopies(columns.size(), DataTypes.NullType));
      binding =
          new Binding(
              callee,
              arguments,
              binder.result(callee.signature().result()),
              binder.variables(),
              false);
      groups =
          new Groups(
              binding,
              variable -> {
                throw new AssertionError("The helper refuses generic state");
              });
    }

    Bound inZone(String zone) {
      return binding.settings().zoneName().equals(zone)
          ? this
          : bindings.set(new Bound(binding.settings().inZone(zone)));
    }
  }
}
