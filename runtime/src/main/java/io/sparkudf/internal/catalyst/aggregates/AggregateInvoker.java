package io.sparkudf.internal.catalyst.aggregates;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.catalyst.expressions.Invoker;
import io.sparkudf.internal.catalyst.values.CatalystWriter;
import io.sparkudf.internal.catalyst.values.OpaqueCodec;
import io.sparkudf.internal.catalyst.values.RowCursor;
import io.sparkudf.internal.exec.Failures;
import io.sparkudf.internal.spi.AggregateBody;
import io.sparkudf.internal.state.Groups;
import io.sparkudf.internal.types.ConversionException;
import io.sparkudf.internal.types.Slot;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Runs the methods of a call's groups on Catalyst's values, for one thread. */
final class AggregateInvoker {
  final Groups groups;
  private final Binding binding;
  private final AggregateBody body;
  private final DataType firstType;

  AggregateInvoker(AggregateContent call) {
    this.binding = call.binding();
    this.body = (AggregateBody) binding.callee().body();
    this.groups = new Groups(binding, variable -> new OpaqueCodec(variable, binding));
    this.firstType = call.children.get(0).dataType();
  }

  /** Adds a row that holds the call's inputs. */
  void add(Object group, InternalRow inputs) {
    InternalRow values = binding.isPacked() ? unpack(inputs) : inputs;
    if (values != null) {
      add(group, binding.arguments(), values);
    }
  }

  /** Adds a row that holds each argument at the ordinal of its slot. */
  void add(Object group, Slot arguments, InternalRow row) {
    try {
      body.add(group, new RowCursor(arguments, row));
    } catch (Throwable e) {
      // With the first cursor, this handler would keep it on the heap.
      throw Failures.explain(binding, "add", e, new RowCursor(arguments, row));
    }
  }

  private @Nullable InternalRow unpack(InternalRow inputs) {
    try {
      return Invoker.unpack(binding, inputs, firstType);
    } catch (ConversionException e) {
      throw Failures.explain(binding, "add", e, null);
    }
  }

  @Nullable Object result(Object group) {
    CatalystWriter out = new CatalystWriter(binding.result());
    groups.result(group, out);
    return out.result();
  }
}
