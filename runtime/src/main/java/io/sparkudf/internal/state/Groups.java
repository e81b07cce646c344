package io.sparkudf.internal.state;

import static java.util.Objects.requireNonNull;

import io.sparkudf.SparkUdfException;
import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.exec.Failures;
import io.sparkudf.internal.exec.SparkErrors;
import io.sparkudf.internal.spi.AggregateBody;
import io.sparkudf.internal.spi.Out;
import io.sparkudf.internal.spi.ValueType;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the groups of one aggregate call and merges, finishes and stores them, for one thread. */
public final class Groups {
  private static final String STORING = "storing its state";

  private final Binding binding;
  private final AggregateBody body;
  private final Function<ValueType, Codec> variables;
  private final GroupFactory factory;

  // Many tasks need none of these three.
  private @Nullable Stamp stamp;
  private @Nullable Format2 format2;
  private @Nullable Format1 format1;

  /** A hash of the final fields of primitive state, which have no columns. */
  private long settings;

  /** The stamp of format 1, once a state has shown it. */
  private long oldStamp = -1;

  /** {@code variables} gives the codec of each type variable in the state. */
  public Groups(Binding binding, Function<ValueType, Codec> variables) {
    this.binding = binding;
    this.body = (AggregateBody) binding.callee().body();
    this.variables = variables;
    try {
      this.factory = new GroupFactory(binding.callee());
    } catch (Throwable e) {
      throw failure("its constructor", e);
    }
  }

  /**
   * Fails unless the fields that have a column in Spark's buffer are all that there is to store.
   */
  public void requirePrimitiveState() {
    try {
      settings = PrimitiveState.hashOfSettings(factory.one, factory.other);
    } catch (Unstorable e) {
      throw failure(STORING, e);
    }
  }

  public long stampWord() {
    return stamp().word();
  }

  /** What a column of primitive state is combined with by XOR, so that it shows no constant. */
  public long maskOfColumn(int index) {
    return factory.shared.length == 0 ? 0 : stamp().maskAt(Long.BYTES * (index + 1));
  }

  /** An empty group. */
  public Object create() {
    try {
      return factory.create();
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
    Sink sink = new Sink();
    sink.fixed(stamp().word(), Long.BYTES);
    try {
      format2().write(group, sink);
      byte[] bytes = sink.toBytes();
      stamp().mask(bytes, sink.size());
      return bytes;
    } catch (Throwable e) {
      throw failure(STORING, e);
    }
  }

  /** The bytes are null where the portable path has read the direct path's. */
  public Object fromBytes(byte @Nullable [] bytes) {
    if (bytes == null || bytes.length < Long.BYTES) {
      throw foreignState(0);
    }
    Source source = new Source(bytes);
    long stored = source.fixed(Long.BYTES);
    requireStamp(stored);
    Object group = create();
    try {
      if (stored == oldStamp) {
        format1().read(source, group);
      } else {
        format2().read(stamp().masks() ? unmasked(bytes) : source, group);
      }
      return group;
    } catch (Throwable e) {
      throw failure("restoring its state", e);
    }
  }

  private Source unmasked(byte[] bytes) {
    byte[] copy = bytes.clone();
    stamp().mask(copy, copy.length);
    return new Source(copy).at(Long.BYTES);
  }

  public void requireStamp(long stored) {
    if (stored != stamp().word() && (stored != oldStamp || !Stamp.isOfAKnownFormat(stored))) {
      if (!Format1.hasStamp(binding, stored)) {
        throw foreignState(stored);
      }
      oldStamp = stored;
    }
  }

  private Stamp stamp() {
    if (stamp == null) {
      try {
        stamp = new Stamp(binding, settings);
      } catch (Throwable e) {
        throw failure(STORING, e);
      }
    }
    return stamp;
  }

  private Format2 format2() throws Throwable {
    if (format2 == null) {
      format2 = new Format2(body, factory, new Variables(binding, variables));
    }
    return format2;
  }

  private Format1 format1() {
    if (format1 == null) {
      format1 = new Format1(body, factory.one, variables);
    }
    return format1;
  }

  private RuntimeException foreignState(long stored) {
    String owner = body.signature().owner().getName();
    return refusal(
        (Stamp.isOfAKnownFormat(stored)
                ? "the stored state does not have the name, the constants and the fields of "
                    + owner
                    + ". Calls have changed places, a constant has changed, or a field has been"
                    + " added, removed, renamed or retyped: undo that"
                : "the stored state is not in the format of "
                    + owner
                    + ". It comes from another"
                    + " function, another release, or the other of the direct and the portable"
                    + " path: go back to that")
            + ", or start from a new checkpoint."
            + (settings == 0 ? "" : PrimitiveState.hintAtSettings(body.signature().owner())));
  }

  private RuntimeException refusal(String problem) {
    return SparkErrors.raise(
        binding.callee(), new SparkUdfException(binding.callee().name(), problem, null));
  }

  private RuntimeException failure(String step, Throwable thrown) {
    Throwable cause = thrown instanceof InState.Thrown ? requireNonNull(thrown.getCause()) : thrown;
    return cause instanceof Unstorable
        ? refusal(step + " failed: " + ((Unstorable) cause).describe() + ".")
        : Failures.explain(binding, step, cause, null);
  }
}
