package io.sparkudf.internal.cursors;

import io.sparkudf.internal.spi.Out;
import io.sparkudf.internal.types.Decimals;
import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.SqlTimes;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A write cursor, which checks each value and gives it the {@link Format} of its path.
 *
 * <p>Like a {@link Cursor}, it is made for each call and has no final fields.
 */
public abstract class Writer implements Out {
  protected Format format;

  protected Writer(Format format) {
    this.format = format;
  }

  protected abstract void add(@Nullable Object sqlValue);

  @Override
  public abstract Slot place();

  @Override
  public final void putNull() {
    add(null);
  }

  @Override
  public void putBoolean(boolean value) {
    add(value);
  }

  @Override
  public final void putByte(byte value) {
    add(value);
  }

  @Override
  public final void putShort(short value) {
    add(value);
  }

  @Override
  public void putInt(int value) {
    add(value);
  }

  @Override
  public void putLong(long value) {
    add(value);
  }

  @Override
  public void putFloat(float value) {
    add(value);
  }

  @Override
  public void putDouble(double value) {
    add(value);
  }

  @Override
  public final void putBox(@Nullable Object box) {
    add(box);
  }

  @Override
  public void putString(@Nullable String value) {
    add(value == null ? null : format.text(value, place()));
  }

  @Override
  public void putDecimal(@Nullable BigDecimal value) {
    add(value == null ? null : format.scalar(Decimals.fit(value, place()), place()));
  }

  @Override
  public void putDate(@Nullable LocalDate value) {
    add(value == null ? null : format.scalar(SqlTimes.fit(value, place()), place()));
  }

  @Override
  public void putInstant(@Nullable Instant value) {
    add(value == null ? null : format.scalar(SqlTimes.fit(value, place()), place()));
  }

  @Override
  public final void put(@Nullable Object value) {
    if (value != null && place().isEnum()) {
      putString(((Enum<?>) value).name());
    } else {
      add(value == null ? null : format.scalar(place().toSql(value), place()));
    }
  }

  @Override
  public final void putPrimitives(@Nullable Object array) {
    add(array == null ? null : format.primitives(array));
  }

  @Override
  public Out startStruct() {
    return new MembersWriter.OfStruct(format, place());
  }

  @Override
  public final Out startArray(int size) {
    return new MembersWriter.OfArray(format, place(), size);
  }

  @Override
  public final Out startMap(Map<?, ?> map) {
    return new MembersWriter.OfMap(format, place(), map);
  }

  @Override
  public void end(Out members) {
    add(((MembersWriter) members).finish());
  }
}
