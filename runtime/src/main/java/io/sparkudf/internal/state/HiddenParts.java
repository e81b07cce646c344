package io.sparkudf.internal.state;

import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.lang3.SerializationUtils;

/**
 * A serial form may store a part as no more than its contents, as a library's list does its array,
 * or store another object in its place. Any other holder of that part would come back with a copy,
 * so this claims such parts once the form has been written.
 */
@SuppressWarnings("ReferenceEquality")
final class HiddenParts {
  private final Object whole;
  private final List<Object> inStream;
  private final Predicate<Object> isReplaced;
  private final GraphWriter out;
  private final int start;
  private final int end;
  private final List<Object> hidden = new ArrayList<>();

  /** The parts that the stream swaps and that more than one reference leads to. */
  private final List<Object> swappedAndShared = new ArrayList<>(0);

  HiddenParts(
      Object whole,
      List<Object> inStream,
      Predicate<Object> isReplaced,
      GraphWriter out,
      int start) {
    this.whole = whole;
    this.inStream = inStream;
    this.isReplaced = isReplaced;
    this.out = out;
    this.start = start;
    this.end = out.clock();
  }

  void claim() {
    Parts.forEach(whole, this::claimUnlessGiven);
    inStream.forEach(inner -> Parts.forEach(inner, this::claimUnlessGiven));
    for (int i = 0; i < hidden.size(); i++) {
      Parts.forEach(hidden.get(i), this::claim);
    }
    if (!swappedAndShared.isEmpty() && !inStream.isEmpty()) {
      refuseCycles();
    }
  }

  /** The JDK's containers give the stream each element, unless that puts another in its place. */
  private void claimUnlessGiven(Object step, Object part) {
    if (step instanceof Field || SerialForms.isSwapped(part.getClass())) {
      claim(step, part);
    }
  }

  private void claim(Object step, Object part) {
    boolean isSwapped = SerialForms.isSwapped(part.getClass());
    if (part != whole) {
      // The stream has its own copy of a replaced part, whatever else was written meanwhile.
      boolean isCopied = isSwapped && out.wasSeenBetween(part, start, end) && isReplaced.test(part);
      if (out.claim(part, whole.getClass(), isCopied ? end : start)) {
        if (!isLookedUp(step, part)) {
          hidden.add(part);
        }
        return;
      }
    }
    if (isSwapped && !JdkForms.isImmutableScalar(part)) {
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
