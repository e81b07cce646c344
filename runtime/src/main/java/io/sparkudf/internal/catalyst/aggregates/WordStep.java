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
 * One step of a {@link PrimitiveAggregate}, which the expressions of all its words share. It
 * supplies a {@link WordMachine} to each generated class.
 */
final class WordStep implements Supplier<WordMachine>, Serializable {
  private static final long serialVersionUID = 1L;

  enum Kind {
    CREATE,
    ADD,
    MERGE,
    RESULT
  }

  final Kind kind;
  final AggregateCall call;
  final int fieldCount;

  /** How many of an expression's children are words of state. The others are the row's. */
  final int loaded;

  private final TaskLocal<WordMachine> interpreters = new TaskLocal<>();

  WordStep(Kind kind, AggregateCall call, int fieldCount, int loaded) {
    this.kind = kind;
    this.call = call;
    this.fieldCount = fieldCount;
    this.loaded = loaded;
  }

  @Override
  public WordMachine get() {
    return new WordMachine(this);
  }

  /** A bit for each field. */
  int allFields() {
    return (1 << fieldCount) - 1;
  }

  /** This thread's machine for interpreted expressions. */
  WordMachine interpreter() {
    WordMachine known = interpreters.get();
    return known != null ? known : interpreters.set(get());
  }

  /** Runs the step on an expression's children, without generated code. */
  @Nullable Object interpret(List<Expression> children, InternalRow row) {
    WordMachine machine = interpreter();
    for (int i = 0; i < loaded; i++) {
      machine.words[i] = (Long) children.get(i).eval(row);
    }
    if (kind != Kind.ADD) {
      return machine.apply(null);
    }
    List<Expression> inputs = children.subList(loaded, children.size() - 1);
    return children.get(children.size() - 1).eval(row) == null
        ? null
        : machine.apply(JavaExpression.evaluate(inputs, inputs.size(), row));
  }
}
