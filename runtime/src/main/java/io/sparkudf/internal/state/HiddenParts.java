package io.sparkudf.internal.state;

import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.SerializationUtils;

/**
 * A serial form may store a part as no more than its contents, as a library's list does its array,
 * or store another object in its place. Any other holder of that part would come back with a copy,
 * so this claims such parts once the form has been written.
 */
@SuppressWarnings("ReferenceEquality")
final class HiddenParts {
  /** What can be asked of the finished stream. */
  interface Written {
    boolean holds(Object part);

    /** Whether it holds what the part's {@code writeReplace} gave, and never showed the part. */
    boolean hasReplaced(Object part);
  }

  private static final Object SEVERAL = new Object();

  private final Object whole;
  private final List<Object> inStream;
  private final Written stream;
  private final GraphWriter out;
  private final int start;
  private final int end;
  private final List<Object> hidden = new ArrayList<>();

  /** The parts of which their holders' own code may have written only the contents. */
  private final List<Object> writtenByHand = new ArrayList<>();

  private final IdentityHashMap<Object, Object> holders = new IdentityHashMap<>(4);

  /** The parts that the stream swaps and that more than one reference leads to. */
  private final List<Object> swappedAndShared = new ArrayList<>(0);

  HiddenParts(Object whole, List<Object> inStream, Written stream, GraphWriter out, int start) {
    this.whole = whole;
    this.inStream = inStream;
    this.stream = stream;
    this.out = out;
    this.start = start;
    this.end = out.clock();
  }

  void claim() {
    claimPartsOf(whole, /* isStreamed= */ true);
    inStream.forEach(inner -> claimPartsOf(inner, /* isStreamed= */ true));
    for (int i = 0; i < hidden.size(); i++) {
      claimPartsOf(hidden.get(i), /* isStreamed= */ false);
    }
    for (Object part : writtenByHand) {
      if (mayBeCopied(part)) {
        throw GraphWriter.sharedPart(part, whole.getClass());
      }
    }
    if (!swappedAndShared.isEmpty() && !inStream.isEmpty()) {
      refuseCycles();
    }
  }

  private void claimPartsOf(Object holder, boolean isStreamed) {
    Parts.forEach(
        holder,
        (step, part) -> {
          if (JdkForms.isImmutableScalar(part)) {
            return;
          }
          boolean isByHand =
              step instanceof Field && isWrittenByHand(holder, (Field) step, isStreamed);
          if (isByHand) {
            writtenByHand.add(part);
          }
          // The fields of a cached view lead to its container's collections.
          boolean mayBeAView =
              !isStreamed && step instanceof Field && !(holder instanceof Map.Entry);
          if (isByHand || part.getClass().isArray() || (isContainer(part) && !mayBeAView)) {
            holders.merge(part, holder, (first, next) -> first == next ? first : SEVERAL);
          }
          // The JDK's containers give the stream each element, unless that swaps it.
          if (!isStreamed || step instanceof Field || SerialForms.isSwapped(part.getClass())) {
            claim(step, part);
          }
        });
  }

  /** A container that another holder gave to the stream may have been written by hand as well. */
  private boolean mayBeCopied(Object part) {
    if (holders.get(part) != SEVERAL) {
      return out.wasSeenBetween(part, start, end) && !stream.holds(part);
    }
    return out.wasSeenBetween(part, start, Integer.MAX_VALUE)
        && (isContainer(part) || !stream.holds(part));
  }

  private static boolean isContainer(Object part) {
    return part.getClass().isArray()
        ? Array.getLength(part) > 0
        : (part instanceof Collection || part instanceof Map)
            && Classes.isOfTheJdk(part.getClass());
  }

  /** A lambda's form passes on what it captures, and an immutable container shares its arrays. */
  private static boolean isWrittenByHand(Object holder, Field field, boolean isStreamed) {
    Class<?> type = holder.getClass();
    if (SerialForms.isSwapped(type)) {
      String name = type.getName();
      return !(Classes.isLambda(type)
          || (name.contains(".collect.") && name.contains("Immutable")));
    }
    return isStreamed && (Classes.isTransient(field) || holder instanceof Externalizable);
  }

  private void claim(Object step, Object part) {
    boolean isSwapped = SerialForms.isSwapped(part.getClass());
    if (part != whole) {
      // The stream has its own copy of a replaced part, whatever else was written meanwhile.
      boolean isCopied =
          isSwapped && out.wasSeenBetween(part, start, end) && stream.hasReplaced(part);
      if (out.claim(part, whole.getClass(), isCopied ? end : start)) {
        if (!isLookedUp(step, part)) {
          hidden.add(part);
        }
        return;
      }
    }
    if (isSwapped) {
      swappedAndShared.add(part);
    }
  }

  /**
   * A stream calls {@code writeReplace} before it shows us an object, so a hidden part has gone by
   * its own serial form. One that leaves out fields is right only if it finds the same object
   * again, as a time zone's does. That of a {@code JsonNode} would bring back other numbers.
   */
  private boolean isLookedUp(Object step, Object part) {
    boolean isCachedView =
        step instanceof Field
            && Classes.isTransient((Field) step)
            && (part instanceof Collection || part instanceof Map);
    if (isCachedView || !SerialForms.isReplacedByLess(part.getClass())) {
      return false;
    }
    if (SerializationUtils.clone((Serializable) part) != part) {
      throw Unstorable.holding(
          whole.getClass(),
          "whose serial form may not cover the fields of a "
              + part.getClass().getName()
              + " in it. Keep that in a plain class or one of the JDK's usual containers");
    }
    return true;
  }

  /** A reader gives the stand-in itself to whatever refers to a swapped object from within it. */
  private void refuseCycles() {
    Set<Object> streamed = Parts.identitySet();
    streamed.addAll(inStream);
    Set<Object> all = Parts.identitySet();
    all.addAll(inStream);
    all.addAll(hidden);
    all.add(whole);
    Set<Object> checked = Parts.identitySet();
    for (Object swapped : swappedAndShared) {
      if (all.contains(swapped) && checked.add(swapped)) {
        // A cycle among its own fields, such as a cached view's, is not in the stream.
        Set<Object> within = reachedFrom(Collections.singleton(swapped), all);
        within.removeIf(part -> part == swapped || !streamed.contains(part));
        if (reachedFrom(within, all).contains(swapped)) {
          throw GraphWriter.cycleThrough(swapped.getClass());
        }
      }
    }
  }

  private static Set<Object> reachedFrom(Set<Object> holders, Set<Object> among) {
    Set<Object> reached = Parts.identitySet();
    List<Object> pending = new ArrayList<>(holders);
    for (int i = 0; i < pending.size(); i++) {
      Parts.forEach(
          pending.get(i),
          (step, part) -> {
            if (among.contains(part) && reached.add(part)) {
              pending.add(part);
            }
          });
    }
    return reached;
  }
}
