package io.sparkudf.internal.state;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.sparkudf.SparkUdfException;
import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.exec.Failures;
import io.sparkudf.internal.spi.AggregateBody;
import io.sparkudf.internal.spi.Member;
import io.sparkudf.internal.spi.Out;
import io.sparkudf.internal.spi.Refills;
import io.sparkudf.internal.spi.Unstorable;
import io.sparkudf.internal.spi.ValueType;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the groups of one aggregate call and merges, finishes and stores them, for one thread. */
public final class Groups {
  /**
   * The low bytes of a stamp: a mark, and the version of the format. The mark is odd, so that to
   * the portable path, which keeps its state in a row, the other path's is a row of NULL.
   */
  private static final long FORMAT = 0x01a5;

  private static final int FORMAT_BITS = 16;

  private final Binding binding;
  private final AggregateBody body;
  private final Layout layout;
  private final int fieldCount;
  private final long stamp;

  /** What all instances get, or null if each needs a copy. */
  private @Nullable Object @Nullable [] constants;

  private final Object empty;

  /** {@code variables} gives the codec of each type variable in the state. */
  public Groups(Binding binding, Function<ValueType, Codec> variables) {
    this.binding = binding;
    this.body = (AggregateBody) binding.callee().body();
    ValueType state = body.describeState();
    this.layout = new Layout(state, variables);
    this.stamp = stampOf(body) ^ ((long) typesOfVariables(state).hashCode() << FORMAT_BITS);
    this.fieldCount = state.members().size();
    try {
      @Nullable Object[] opened = binding.callee().constants().open(body);
      this.empty = requireNonNull(body.setUp(opened));
      this.constants = Aliasing.mayKeepAny(empty, opened) ? null : opened;
    } catch (Throwable e) {
      throw failure("its constructor", e);
    }
  }

  /** The SQL types that the state's variables stand for in this call. Empty if it has none. */
  private String typesOfVariables(ValueType type) {
    if (type.shape() == ValueType.Shape.VARIABLE) {
      return binding.variables().typeOf(type).catalogString() + ";";
    }
    return type.members().stream()
        .sorted(comparing(Member::name))
        .map(member -> typesOfVariables(member.type()))
        .collect(joining());
  }

  /** The word that every stored state of a class without type variables starts with. */
  public static long stampOf(AggregateBody body) {
    return (body.fingerprint() << FORMAT_BITS) | FORMAT;
  }

  /** An empty group. */
  public Object create() {
    try {
      return requireNonNull(
          body.setUp(constants != null ? constants : binding.callee().constants().open(body)));
    } catch (Throwable e) {
      throw failure("its constructor", e);
    }
  }

  public void merge(Object group, Object other) {
    try {
      body.merge(group, other);
    } catch (Throwable e) {
      throw failure("merge", e);
    }
  }

  public void result(Object group, Out out) {
    try {
      body.result(group, out);
    } catch (Throwable e) {
      throw failure("result", e);
    }
  }

  public byte[] toBytes(Object group) {
    try {
      TreeOut fields = new TreeOut(fieldCount);
      body.writeState(group, empty, fields);
      Sink sink = new Sink();
      sink.fixed(stamp, Long.BYTES);
      layout.write(fields.members(), sink);
      return sink.toBytes();
    } catch (Throwable e) {
      throw failure("storing its state", e);
    }
  }

  /** The bytes are null where the portable path has read the direct path's. */
  public Object fromBytes(byte @Nullable [] bytes) {
    if (bytes == null || bytes.length < Long.BYTES) {
      throw foreignState(0);
    }
    Source source = new Source(bytes);
    requireStamp(source.fixed(Long.BYTES));
    Object group = create();
    try {
      Refills refills = new Refills();
      body.readState(group, empty, new TreeIn(layout.read(source)), refills);
      refills.finish();
      return group;
    } catch (Throwable e) {
      throw failure("restoring its state", e);
    }
  }

  public void requireStamp(long stored) {
    if (stored != stamp) {
      throw foreignState(stored);
    }
  }

  private RuntimeException foreignState(long stored) {
    String owner = body.signature().owner().getName();
    return new SparkUdfException(
        binding.callee().name(),
        ((short) stored == FORMAT
                ? "the stored state does not have the fields of "
                    + owner
                    + ". A field has been"
                    + " added, removed, renamed or retyped: undo that"
                : "the stored state is not in the format of "
                    + owner
                    + ". It comes from another"
                    + " function, another release, or the other of the direct and the portable"
                    + " path: go back to that")
            + ", or start from a new checkpoint.",
        null);
  }

  private RuntimeException failure(String step, Throwable thrown) {
    Throwable cause = thrown instanceof InState.Thrown ? requireNonNull(thrown.getCause()) : thrown;
    return cause instanceof Unstorable
        ? new SparkUdfException(
            binding.callee().name(), step + " failed: " + cause.getMessage() + ".", null)
        : Failures.explain(binding, step, cause, null);
  }
}
