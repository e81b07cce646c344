package io.sparkudf.internal.state;

import io.sparkudf.internal.spi.AggregateBody;
import java.lang.reflect.Field;
import java.util.BitSet;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores an aggregate's instances field for field. A field whose bytes equal those of a new
 * instance is left to the constructor, so that a constant is not stored for each group. Only its
 * hash is, since the constructor may make another value in another task.
 */
final class Format2 {
  private static final int AS_NEW = 0;
  private static final int STORED = 1;

  private static final int SMALL_BYTES = 32;

  private final Forms forms;
  private final StoredField[] fields;

  /** A new instance that is never used. */
  private final Object empty;

  /** Each field that is left to the constructor has the bytes on which new instances agree. */
  private final byte[][] asNew;

  /** The hashes of a new instance's fields, each made when it is first needed. */
  private final @Nullable Integer[] hashes;

  /** A bit for each field that starts so small that new instances may agree on it by chance. */
  private final BitSet isSmall = new BitSet();

  private final Contents contents;

  /** Whether a transient field may be a view of what the constructor has put into another. */
  private final boolean hasViews;

  private final boolean hasKnownViews;
  private final boolean hasEntangledFields;

  Format2(AggregateBody body, GroupFactory factory, Variables variables) throws Throwable {
    Class<?> aggregate = body.signature().owner();
    Class<?> parent = Classes.parentThatHidesState(aggregate);
    if (parent != null) {
      throw new Unstorable(
          "inherits fields from " + parent.getName() + ". Keep an object of that class in a field");
    }
    ClassNames names = new ClassNames(aggregate);
    DeclaredClasses declared = new DeclaredClasses(body);
    Landmarks landmarks = new Landmarks(factory.one, factory.other, factory.shared, names);
    this.forms = new Forms(declared, names, landmarks, variables);
    this.fields = StoredField.of(Stream.of(Classes.storedFieldsOf(aggregate)));
    this.empty = factory.one;
    this.asNew = new byte[fields.length][];
    this.hashes = new Integer[fields.length];
    this.contents =
        new Contents(
            declared, names, false, part -> aggregate.isInstance(part) || landmarks.has(part));
    this.hasViews = Views.mayBeIn(empty, factory.other);
    this.hasKnownViews = hasViews && !Views.viewedIn(empty, factory.other).isEmpty();
    this.hasEntangledFields = learn(factory, factory.shared.length > 0);
  }

  /** Finds the fields to leave to the constructor, and tells whether any fields are entangled. */
  private boolean learn(GroupFactory factory, boolean hasConstants) throws Throwable {
    Written first = DeepStack.ifNeeded(depth -> new Written(empty, depth));
    Written second = null;
    for (int i = 0; i < fields.length; i++) {
      byte[] bytes = first.out.sink.copy(first.starts[i], first.starts[i + 1]);
      Object value = fields[i].field.get(empty);
      isSmall.set(i, bytes.length <= SMALL_BYTES);
      // A scalar is cheap to store, and then outlives a change of its initial value.
      boolean isCandidate =
          !isScalar(value)
              || (Classes.isFinal(fields[i].field) && (hasConstants || !isSmall.get(i)));
      if (isCandidate && !first.out.entangled.get(i)) {
        if (second == null) {
          Object later = factory.createLater();
          second = DeepStack.ifNeeded(depth -> new Written(later, depth));
        }
        if (second.has(i, bytes)) {
          asNew[i] = bytes;
        }
      }
    }
    return !first.out.entangled.isEmpty();
  }

  private static boolean isScalar(@Nullable Object value) {
    return value == null || JdkForms.isImmutableScalar(value);
  }

  /** The bytes would not do, since they have the order that a set happens to have in this JVM. */
  private int hashOfNew(int field) throws Throwable {
    Integer hash = hashes[field];
    if (hash == null) {
      hash = hashOf(fields[field].field.get(empty));
      hashes[field] = hash;
    }
    return hash;
  }

  private int hashOf(@Nullable Object value) throws Throwable {
    return Long.hashCode(Digest.of(value, contents));
  }

  /** The bytes of all the fields of an instance. */
  private final class Written {
    final GraphWriter out;
    final int[] starts = new int[fields.length + 1];
    final @Nullable Unstorable[] refusals = new Unstorable[fields.length];

    Written(Object group, int maxDepth) throws Throwable {
      this.out = new GraphWriter(forms, group, new Sink(), maxDepth);
      for (int i = 0; i < fields.length; i++) {
        refusals[i] = out.writeField(i, fields[i]);
        starts[i + 1] = out.sink.size();
      }
    }

    boolean has(int field, byte[] bytes) {
      return !out.entangled.get(field) && out.sink.has(starts[field], starts[field + 1], bytes);
    }
  }

  void write(Object group, Sink sink) throws Throwable {
    Written written = DeepStack.ifNeeded(depth -> new Written(group, depth));
    sink.fixed(written.out.isDeep() ? 1 : 0, 1);
    for (int i = 0; i < fields.length; i++) {
      byte[] bytes = asNew[i];
      if (bytes != null && written.has(i, bytes)) {
        sink.unsigned(AS_NEW);
        sink.fixed(hashOfNew(i), Integer.BYTES);
      } else if (written.refusals[i] != null) {
        throw written.refusals[i].under(fields[i].step);
      } else {
        sink.unsigned(STORED);
        sink.append(written.out.sink, written.starts[i], written.starts[i + 1]);
      }
    }
  }

  /** Gives a new instance the state. */
  void read(Source source, Object group) throws Throwable {
    int start = source.position();
    DeepStack.Work<Object> work = depth -> readFields(source.at(start + 1), group);
    if (source.fixed(1) == 1) {
      DeepStack.run(work);
    } else {
      DeepStack.ifNeeded(work);
    }
  }

  private Object readFields(Source source, Object group) throws Throwable {
    Set<Object> viewed = hasKnownViews ? Views.viewedIn(group, empty) : Collections.emptySet();
    GraphReader in = new GraphReader(forms, group, source, fields.length);
    for (int i = 0; i < fields.length; i++) {
      in.startField(i, fields[i]);
      if (source.size() == AS_NEW) {
        in.set(in.reserve(), leftAsNew(i, (int) source.fixed(Integer.BYTES), group));
      } else {
        // An object that two fields started with may now belong to only one of them.
        fields[i].restore(
            group, in, hasViews && (Classes.isFinal(fields[i].field) || !hasEntangledFields));
      }
    }
    in.finish();
    if (!viewed.isEmpty()) {
      Views.requireNoneStale(viewed, group, empty);
    }
    return group;
  }

  private @Nullable Object leftAsNew(int index, int hash, Object group) throws Throwable {
    Field field = fields[index].field;
    Object value = field.get(group);
    boolean isAsEmpty =
        isScalar(value) ? Objects.equals(value, field.get(empty)) : !isSmall.get(index);
    if (hash != (isAsEmpty ? hashOfNew(index) : hashOf(value))) {
      throw new Unstorable(
              "starts with another value here than where it was stored. Let the constructor give"
                  + " it the same value in every task and run, or start from a new checkpoint")
          .under(fields[index].step);
    }
    return value;
  }
}
