package io.sparkudf.internal.catalyst.aggregates;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.catalyst.values.ArgumentCursor;
import io.sparkudf.internal.exec.Failures;
import io.sparkudf.internal.spi.PrimitiveAggregateBody;
import io.sparkudf.internal.state.PrimitiveState;
import io.sparkudf.internal.types.Slot;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Runs a step on state that lies in {@link #words}, for one thread. Where it can, Spark's generated
 * code adds a row itself, with the public members here. Otherwise it knows only the JDK's
 * interfaces.
 */
public final class WordMachine
    implements Function<@Nullable InternalRow, @Nullable Object>, Supplier<long[]> {
  public final PrimitiveAggregateBody body;
  public final Slot arguments;

  /** A buffer for the primitive arguments. */
  public final long[] bits;

  /** A group's fields and, for a merge, the other group's fields and its stamp. */
  final long[] words;

  /** A bit for each field that no interpreted expression has taken since the step ran. */
  int untaken;

  private final WordStep step;
  private final Steps steps;
  private final @Nullable Object reused;
  private final @Nullable Object reusedOther;

  WordMachine(WordStep step) {
    Binding binding = step.call.binding();
    this.step = step;
    this.steps = new Steps(step.call);
    this.body = (PrimitiveAggregateBody) binding.callee().body();
    this.arguments = binding.arguments();
    this.bits = new long[step.call.children.size()];
    this.words = new long[Math.max(step.loaded, step.fieldCount)];
    steps.groups.requirePrimitiveState();
    this.reused = PrimitiveState.isReusable(body) ? steps.groups.create() : null;
    this.reusedOther = PrimitiveState.isReusable(body) ? steps.groups.create() : null;
  }

  /** An instance to load the words into. */
  public Object group() {
    return reused != null ? reused : steps.groups.create();
  }

  @Override
  public long[] get() {
    return words;
  }

  /** Runs the step. Only an addition takes a row of inputs, and only a result gives a value. */
  @Override
  public @Nullable Object apply(@Nullable InternalRow inputs) {
    if (step.kind == WordStep.Kind.CREATE) {
      // Nothing is ever loaded into the instance of this step.
      store(group());
      return null;
    }
    Object group = group();
    load(group, 0);
    if (step.kind == WordStep.Kind.RESULT) {
      return steps.result(group);
    }
    if (step.kind == WordStep.Kind.ADD) {
      steps.add(group, requireNonNull(inputs));
    } else {
      steps.groups.requireStamp(words[words.length - 1]);
      Object other = reusedOther != null ? reusedOther : steps.groups.create();
      load(other, step.fieldCount);
      steps.groups.merge(group, other);
    }
    store(group);
    return null;
  }

  private void load(Object group, int offset) {
    for (int i = 0; i < step.fieldCount; i++) {
      body.set(group, i, words[offset + i]);
    }
  }

  private void store(Object group) {
    for (int i = 0; i < step.fieldCount; i++) {
      words[i] = body.get(group, i);
    }
  }

  /** What the user should see of a failure in generated code. */
  public RuntimeException failure(Throwable thrown, ArgumentCursor given) {
    return Failures.explain(step.call.binding(), "add", thrown, given);
  }
}
