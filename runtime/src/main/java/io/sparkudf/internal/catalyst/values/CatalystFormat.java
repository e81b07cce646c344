package io.sparkudf.internal.catalyst.values;

import io.sparkudf.internal.cursors.Format;
import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.SqlKind;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/** Catalyst's generic rows, arrays and maps, which Spark may keep as long as it likes. */
public final class CatalystFormat implements Format {
  /** Any thread may use this one. */
  public static final CatalystFormat SHARED = new CatalystFormat(null);

  private final @Nullable EncodedConstants constants;

  private CatalystFormat(@Nullable EncodedConstants constants) {
    this.constants = constants;
  }

  /** Returns a format that encodes a recurring string only once. */
  public static CatalystFormat forOneThread() {
    return new CatalystFormat(new EncodedConstants());
  }

  @Override
  @SuppressWarnings("unchecked") // The slot's Java type is the user-defined type's class.
  public Object scalar(Object standard, Slot slot) {
    if (slot.isOpaque()) {
      Object value = OpaqueType.unwrap(standard, slot);
      return slot.kind().isScalar() && slot.kind() != SqlKind.BINARY ? value : copy(value, slot);
    }
    if (slot.sqlType() instanceof UserDefinedType) {
      return copy(((UserDefinedType<Object>) slot.sqlType()).serialize(standard), slot);
    }
    // An enum's names are constants too.
    return standard instanceof String
        ? text((String) standard, slot)
        : CatalystValues.fromStandard(standard, slot.kind(), slot.sqlType());
  }

  private static Object copy(Object value, Slot slot) {
    return slot.converter(place -> Copier.ofResults(place.sqlType())::copy).apply(value);
  }

  @Override
  public Object text(String text, Slot slot) {
    return constants == null ? Utf8.encode(text, slot) : constants.encode(text, slot);
  }

  @Override
  public Object primitives(Object array) {
    return new PrimitiveArrayData(array);
  }

  @Override
  public Object struct(@Nullable Object[] fields) {
    return new GenericInternalRow(fields);
  }

  @Override
  public Object array(@Nullable Object[] elements) {
    return new GenericArrayData(elements);
  }

  @Override
  public Object map(Object[] keys, @Nullable Object[] values) {
    return new ArrayBasedMapData(new GenericArrayData(keys), new GenericArrayData(values));
  }

  @Override
  public Predicate<Object> newKeyTest(Slot key) {
    Set<Object> seen = new HashSet<>();
    return each -> seen.add(OpaqueType.keyOf(each, key.sqlType()));
  }
}
