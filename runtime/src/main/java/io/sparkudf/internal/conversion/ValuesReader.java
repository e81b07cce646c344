package io.sparkudf.internal.conversion;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a struct's fields, or a call's arguments, into {@link Values}. For one thread. */
public final class ValuesReader {
  /** Few enough that the values are replaced long before they could survive a collection. */
  private static final int USES_OF_VALUES = 1024;

  private final MemberReader[] members;
  private final int[] ordinals;
  private final long[] primitives;
  private Values values;
  private int uses;

  /** Reads each member from the child of {@code parent} that has its ordinal. */
  ValuesReader(
      List<Member> members, int[] ordinals, Source parent, Settings settings, String prefix) {
    this.members = new MemberReader[ordinals.length];
    Arrays.setAll(
        this.members,
        i -> new MemberReader(members.get(i), parent.child(ordinals[i]), settings, prefix));
    this.ordinals = ordinals;
    this.primitives = new long[ordinals.length];
    this.values = newValues();
  }

  public static ValuesReader byPosition(
      List<Member> members, Source parent, Settings settings, String prefix) {
    int[] ordinals = IntStream.range(0, members.size()).toArray();
    return new ValuesReader(members, ordinals, parent, settings, prefix);
  }

  /** The values, valid until the next call; or null if a member cannot take a NULL that it got. */
  public @Nullable Values read(Object container) throws Throwable {
    // A NULL that prevents the call also prevents the errors of its neighbours.
    for (int i = 0; i < members.length; i++) {
      if (members[i].refusesNullAt(container, ordinals[i])) {
        return null;
      }
    }
    Values read = next();
    @Nullable Object[] references = read.references();
    for (int i = 0; i < members.length; i++) {
      if (members[i].isPrimitive()) {
        primitives[i] = members[i].readBits(container, ordinals[i]);
      } else if (!members[i].readReference(container, ordinals[i], references, i)) {
        return null;
      }
    }
    return read;
  }

  /**
   * The values to fill. They are reused, to spare an allocation a row; but not for long, since each
   * store into an old array costs the garbage collector a memory barrier.
   */
  public Values next() {
    if (++uses % USES_OF_VALUES == 0) {
      values = newValues();
    }
    return values;
  }

  private Values newValues() {
    return new Values(primitives, new Object[ordinals.length]);
  }

  public MemberReader member(int index) {
    return members[index];
  }
}
