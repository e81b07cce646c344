package io.sparkudf.internal.conversion;

import org.jspecify.annotations.Nullable;

/**
 * Values that are made anew for each row, and have no array of references. Where the JIT inlines
 * the method, it then does without them, and often without the arguments' own objects.
 */
public final class FewValues extends Values {
  public static final int MAX = 3;

  private static final Object[] NONE = {};

  private @Nullable Object first;
  private @Nullable Object second;
  private @Nullable Object third;

  public FewValues(
      long[] primitives, @Nullable Object first, @Nullable Object second, @Nullable Object third) {
    super(primitives, NONE);
    this.first = first;
    this.second = second;
    this.third = third;
  }

  @Override
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public <T> @Nullable T get(int index) {
    return (T) (index == 0 ? first : index == 1 ? second : third);
  }
}
