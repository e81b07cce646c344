package io.sparkudf.internal.catalyst.tables;

import io.sparkudf.internal.catalyst.compat.Trees;
import java.io.Serializable;
import java.util.Collections;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.Nondeterministic;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;
import scala.runtime.AbstractFunction2;

/** Gives the rows of a {@link TableCallExec} for one partition, without generated code. */
final class PartitionRows
    extends AbstractFunction2<Object, Iterator<InternalRow>, Iterator<InternalRow>>
    implements Serializable {
  private static final long serialVersionUID = 1L;

  private final BoundTableCall call;
  private final boolean outer;
  private final boolean keepsInput;
  private final SQLMetric outputRows;

  PartitionRows(BoundTableCall call, boolean outer, boolean keepsInput, SQLMetric outputRows) {
    this.call = call;
    this.outer = outer;
    this.keepsInput = keepsInput;
    this.outputRows = outputRows;
  }

  @Override
  public Iterator<InternalRow> apply(Object partition, Iterator<InternalRow> input) {
    for (Expression random :
        Trees.<Expression>findAll(
            Collections.singletonList(call), Nondeterministic.class::isInstance)) {
      ((Nondeterministic) random).initialize((Integer) partition);
    }
    return new SuppliedRows(new Rows(input));
  }

  private final class Rows implements Supplier<@Nullable InternalRow> {
    private final Iterator<InternalRow> input;
    private final TableInvoker invoker = call.newInvoker(outer);
    private final JoinedRow joined = new JoinedRow();

    Rows(Iterator<InternalRow> input) {
      this.input = input;
    }

    @Override
    public @Nullable InternalRow get() {
      InternalRow generated;
      while ((generated = invoker.get()) == null) {
        if (!input.hasNext()) {
          return null;
        }
        InternalRow row = input.next();
        joined.withLeft(row);
        invoker.accept(call.inputsFrom(row));
      }
      outputRows.add(1L);
      return keepsInput ? joined.withRight(generated) : generated;
    }
  }
}
