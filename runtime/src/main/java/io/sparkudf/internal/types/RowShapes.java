package io.sparkudf.internal.types;

import io.sparkudf.internal.spi.ValueType;
import java.util.IdentityHashMap;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A slot, bound to each schema that its rows bring. Spark gives the same schema object with every
 * row of a column, and one registered wrapper serves all the columns of a query.
 */
public final class RowShapes {
  private static final int MAX_SCHEMAS = 64;

  private final Slot unbound;
  private final IdentityHashMap<StructType, Shape> known = new IdentityHashMap<>();

  // It needs no lock, since a shape is immutable.
  private @Nullable Shape latest;

  RowShapes(Slot unbound) {
    this.unbound = unbound;
  }

  /** Returns the slot of a struct, or of packed varargs, with the ordinals that a schema has. */
  public Slot slotFor(StructType schema) {
    return shapeOf(schema).slot;
  }

  public boolean hasBinary(StructType schema) {
    return shapeOf(schema).hasBinary;
  }

  @SuppressWarnings("ReferenceEquality")
  private Shape shapeOf(StructType schema) {
    Shape shape = latest;
    return shape != null && shape.schema == schema ? shape : find(schema);
  }

  private synchronized Shape find(StructType schema) {
    if (known.size() == MAX_SCHEMAS) {
      known.clear();
    }
    Shape shape = known.computeIfAbsent(schema, this::bind);
    latest = shape;
    return shape;
  }

  private Shape bind(StructType schema) {
    Binder binder = new Binder(unbound.settings());
    return new Shape(
        schema,
        unbound.type().shape() == ValueType.Shape.ARRAY
            ? Varargs.bindWhole(unbound.path(), unbound.type(), schema, 0, binder)
            : binder.bind(unbound.path(), unbound.type(), schema, 0));
  }

  private static final class Shape {
    final StructType schema;
    final Slot slot;
    final boolean hasBinary;

    Shape(StructType schema, Slot slot) {
      this.schema = schema;
      this.slot = slot;
      this.hasBinary = SqlTypes.contains(schema, BinaryType.class::isInstance);
    }
  }
}
