package io.sparkudf.internal.state;

import static java.util.Objects.requireNonNull;

import io.sparkudf.SparkUdfException;
import io.sparkudf.internal.bind.Callee;
import io.sparkudf.internal.exec.SparkErrors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Makes an aggregate's empty groups, for one thread. They share the constants, unless the
 * constructor keeps a mutable one in the state, where {@code add} might change it.
 *
 * <p>Each group then gets a copy. Copies of large constants would cost too much, so if the first
 * groups leave theirs unchanged, the others share one, and the task fails if that changes.
 */
final class GroupFactory {
  private static final int TRIALS = 8;
  private static final int SMALL_BYTES = 1024;

  /** The constants of {@link #one} and {@link #other}. */
  final @Nullable Object[] shared;

  // These two are never used as groups.
  final Object one;
  final Object other;

  private final Callee callee;

  /** A bit for each constant of which the state holds a mutable part. */
  private final BitSet kept = new BitSet();

  /**
   * The first groups' constants, each with a test of whether it is unchanged; null once decided.
   */
  private @Nullable List<BooleanSupplier> trials;

  private boolean copies;

  GroupFactory(Callee callee) throws Throwable {
    this.callee = callee;
    this.shared = open();
    this.one = setUp(shared);
    this.other = setUp(shared);
    for (int i = 0; i < shared.length; i++) {
      Set<Object> constant = Parts.mutableIn(Collections.singleton(shared[i]), part -> false);
      if (!constant.isEmpty()) {
        Set<Object> state = Parts.mutableIn(Collections.singleton(one), part -> false);
        kept.set(
            i, state.stream().anyMatch(part -> constant.contains(part) || Parts.mayBeAView(part)));
      }
    }
    this.copies = keepsConstants();
    TaskContext task = TaskContext.get();
    if (copies && task != null) {
      byte[] before = snapshot(shared);
      trials = before.length > SMALL_BYTES ? new ArrayList<>() : null;
      task.addTaskCompletionListener((TaskCompletionListener) ended -> requireUnchanged(before));
    }
  }

  boolean keepsConstants() {
    return !kept.isEmpty();
  }

  Object create() throws Throwable {
    if (trials != null && trials.size() == TRIALS) {
      copies = !trials.stream().allMatch(BooleanSupplier::getAsBoolean);
      trials = null;
    }
    if (!copies) {
      return setUp(shared);
    }
    @Nullable Object[] own = ownConstants();
    if (trials != null) {
      byte[] before = snapshot(own);
      trials.add(() -> Arrays.equals(before, snapshot(own)));
    }
    return setUp(own);
  }

  Object withOwnConstants() throws Throwable {
    return setUp(ownConstants());
  }

  private @Nullable Object[] ownConstants() throws Throwable {
    @Nullable Object[] own = open();
    Arrays.setAll(own, i -> kept.get(i) ? own[i] : shared[i]);
    return own;
  }

  private @Nullable Object[] open() throws Throwable {
    return callee.constants().open(callee.body());
  }

  private Object setUp(@Nullable Object[] constants) throws Throwable {
    return requireNonNull(callee.body().setUp(constants));
  }

  private void requireUnchanged(byte[] before) {
    if (!Arrays.equals(before, snapshot(shared))) {
      throw SparkErrors.raise(
          callee,
          new SparkUdfException(
              callee.name(),
              "a large constant that its groups share has been changed. Let the constructor copy a"
                  + " constant that becomes state.",
              null));
    }
  }

  /** Bytes that change if the kept constants do. */
  private byte[] snapshot(@Nullable Object[] constants) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new Snapshot(bytes)) {
      out.writeObject(kept.stream().mapToObj(i -> constants[i]).toArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** A constant from SQL need not be serialisable, so this writes the fields of one that is not. */
  private static final class Snapshot extends ObjectOutputStream {
    Snapshot(ByteArrayOutputStream bytes) throws IOException {
      super(bytes);
      enableReplaceObject(true);
    }

    @Override
    protected @Nullable Object replaceObject(Object object) {
      if (Parts.isSharedByDesign(object)) {
        return null;
      }
      if (object instanceof Serializable) {
        return object;
      }
      List<@Nullable Object> parts =
          Parts.valuesOf(Classes.storedFieldsOf(object.getClass()), object);
      if (Classes.isOfTheJdk(object.getClass())) {
        Parts.forEach(object, (step, part) -> parts.add(part));
      }
      return parts.toArray();
    }
  }
}
