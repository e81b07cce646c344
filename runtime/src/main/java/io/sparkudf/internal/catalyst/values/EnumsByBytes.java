package io.sparkudf.internal.catalyst.values;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.SqlKind;
import java.util.function.UnaryOperator;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Finds an enum's constant without decoding its name, unless the name is spelt otherwise. */
final class EnumsByBytes implements UnaryOperator<Object> {
  private final Slot slot;
  private final @Nullable UTF8String[] names;
  private final Object[] constants;

  EnumsByBytes(Slot slot) {
    Object[] all = slot.type().javaClass().getEnumConstants();
    this.slot = slot;
    this.names = new UTF8String[16 * Integer.highestOneBit(all.length + 1)];
    this.constants = new Object[names.length];
    // Of two names with one position, the first takes the slower way.
    for (Object constant : all) {
      UTF8String name = UTF8String.fromString(((Enum<?>) constant).name());
      names[positionOf(name)] = name;
      constants[positionOf(name)] = constant;
    }
  }

  private int positionOf(UTF8String name) {
    int length = name.numBytes();
    if (length == 0) {
      return 0;
    }
    int first = Platform.getByte(name.getBaseObject(), name.getBaseOffset());
    int last = Platform.getByte(name.getBaseObject(), name.getBaseOffset() + length - 1);
    return (31 * (31 * length + first) + last) & (names.length - 1);
  }

  @Override
  public Object apply(Object text) {
    if (text instanceof UTF8String) {
      int position = positionOf((UTF8String) text);
      if (text.equals(names[position])) {
        return constants[position];
      }
    }
    return requireNonNull(slot.toJava(CatalystValues.toStandard(text, SqlKind.STRING)));
  }
}
