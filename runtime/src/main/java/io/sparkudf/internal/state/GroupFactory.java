package io.sparkudf.internal.state;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.bind.Callee;
import java.util.BitSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes an aggregate's empty groups, for one thread. They share the constants, unless the
 * constructor keeps a mutable one in the state, where {@code add} might change it. Each group then
 * gets a copy, which is a {@link LazyCopy} where that is possible.
 */
final class GroupFactory {
  /** The constants that groups share, and the originals of the lazy copies. */
  final @Nullable Object[] shared;

  // These two are never used as groups.
  final Object one;
  final Object other;

  private final Callee callee;

  /** A bit for each constant of which the state may hold a mutable part. */
  private final BitSet kept = new BitSet();

  private final boolean isLazy;
  private final long millisOfOne;

  GroupFactory(Callee callee) throws Throwable {
    this.callee = callee;
    @Nullable Object[] trial = open();
    Object first = setUp(trial);
    for (int i = 0; i < trial.length; i++) {
      kept.set(i, MutableParts.mayBeKept(trial[i], first));
    }
    // The constructor may have changed what it was given.
    this.shared = kept.isEmpty() ? trial : open();
    this.isLazy = kept.stream().allMatch(this::canBeLazy);
    this.one = kept.isEmpty() ? first : create();
    this.millisOfOne = System.currentTimeMillis();
    this.other = create();
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean canBeLazy(int index) {
    Object constant = requireNonNull(shared[index]);
    return LazyCopy.suits(constant)
        && MutableParts.of(constant).size() == 1
        && Stream.of(shared).filter(each -> each == constant).count() == 1
        && Stream.of(callee.signature().owner().getDeclaredConstructors())
            .filter(constructor -> constructor.getParameterCount() == shared.length)
            .map(constructor -> constructor.getParameterTypes()[index])
            .allMatch(type -> type.isInterface() && type.isInstance(LazyCopy.of(constant)));
  }

  Object create() throws Throwable {
    if (kept.isEmpty()) {
      return setUp(shared);
    }
    @Nullable Object[] own = isLazy ? shared.clone() : open();
    for (int i = 0; i < own.length; i++) {
      if (!kept.get(i)) {
        own[i] = shared[i];
      } else if (isLazy) {
        own[i] = LazyCopy.of(requireNonNull(shared[i]));
      }
    }
    return setUp(own);
  }

  /** An instance that differs from {@link #one} if they read the clock, as a calendar does. */
  Object createLater() throws Throwable {
    if (System.currentTimeMillis() == millisOfOne) {
      Thread.sleep(1);
    }
    return create();
  }

  private @Nullable Object[] open() throws Throwable {
    return callee.constants().open(callee.body());
  }

  private Object setUp(@Nullable Object[] constants) throws Throwable {
    return requireNonNull(callee.body().setUp(constants));
  }
}
