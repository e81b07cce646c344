package io.sparkudf.internal.portable;

import io.sparkudf.internal.bind.Constants;
import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.spi.Member;
import io.sparkudf.internal.types.Binder;
import io.sparkudf.internal.types.Literals;
import io.sparkudf.internal.types.Settings;
import io.sparkudf.internal.types.Slot;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * The constants of a helper that leaves out the last ones, for which each overload has defaults.
 */
public final class DefaultedConstants implements Constants {
  private static final long serialVersionUID = 1L;

  private final Constants given;
  private final int count;
  private final Settings settings;

  public DefaultedConstants(Constants given, int count, Settings settings) {
    this.given = given;
    this.count = count;
    this.settings = settings;
  }

  @Override
  public @Nullable Object[] open(Body body) throws Throwable {
    List<Member> constants = body.signature().constants();
    @Nullable Object[] values = Arrays.copyOf(given.open(body), constants.size());
    for (int i = count; i < values.length; i++) {
      Slot slot =
          new Binder(settings)
              .argumentsInOrder(
                  constants.subList(i, i + 1), Collections.singletonList(DataTypes.NullType));
      @Nullable Object[] value = {Literals.defaultOf(constants.get(i))};
      values[i] = body.readDefault(i, new ValueCursor.OfArray(slot, value));
    }
    return values;
  }

  @Override
  public byte[] bytes() {
    return given.bytes();
  }

  @Override
  public List<String> labels() {
    return given.labels();
  }

  @Override
  public boolean areHidden() {
    return given.areHidden();
  }

  @Override
  public boolean usesDefault(Body body) {
    return count < body.signature().constants().size();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DefaultedConstants
        && given.equals(((DefaultedConstants) other).given)
        && settings.convertsLike(((DefaultedConstants) other).settings);
  }

  @Override
  public int hashCode() {
    return given.hashCode();
  }
}
