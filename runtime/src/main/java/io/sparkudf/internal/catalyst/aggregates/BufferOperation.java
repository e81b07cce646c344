package io.sparkudf.internal.catalyst.aggregates;

import io.sparkudf.internal.catalyst.compat.JavaExpression;
import io.sparkudf.internal.exec.TaskLocal;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/**
 * One operation of a {@link PrimitiveAggregate}, which the expressions of all its columns share. It
 * supplies a {@link BufferEvaluator} to each generated class.
 */
final class BufferOperation implements Supplier<BufferEvaluator>, Serializable {
  private static final long serialVersionUID = 1L;

  enum Kind {
    CREATE,
    ADD,
    MERGE,
    RESULT
  }

  final Kind kind;
  final AggregateContent call;
  final int fieldCount;

  /** How many of an expression's children are columns of state. The others are the row's. */
  final int loaded;

  private final TaskLocal<BufferEvaluator> interpreters = new TaskLocal<>();

  BufferOperation(Kind kind, AggregateContent call, int fieldCount, int loaded) {
    this.kind = kind;
    this.call = call;
    this.fieldCount = fieldCount;
    this.loaded = loaded;
  }

  @Override
  public BufferEvaluator get() {
    return new BufferEvaluator(this);
  }

  /** A bit for each field, and for the stamp of a new group. */
  int allFields() {
    return (1 << (kind == Kind.CREATE ? fieldCount + 1 : fieldCount)) - 1;
  }

  /** This thread's evaluator for interpreted expressions. */
  BufferEvaluator interpreter() {
    BufferEvaluator known = interpreters.get();
    return known != null ? known : interpreters.set(get());
  }

  /** Runs the operation on an expression's children, without generated code. */
  @Nullable Object interpret(List<Expression> children, InternalRow row) {
    BufferEvaluator evaluator = interpreter();
    for (int i = 0; i < loaded; i++) {
      evaluator.columns[i] = (Long) children.get(i).eval(row);
    }
    if (kind != Kind.ADD) {
      return evaluator.apply(null);
    }
    List<Expression> inputs = children.subList(loaded, children.size() - 1);
    return children.get(children.size() - 1).eval(row) == null
        ? null
        : evaluator.apply(JavaExpression.evaluate(inputs, inputs.size(), row));
  }
}
