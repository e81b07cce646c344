package io.sparkudf.internal.catalyst.expressions;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.bind.Packing;
import io.sparkudf.internal.catalyst.values.CatalystFormat;
import io.sparkudf.internal.catalyst.values.ResultForm;
import io.sparkudf.internal.catalyst.values.RowCursor;
import io.sparkudf.internal.catalyst.values.UnsafeKeys;
import io.sparkudf.internal.cursors.ObjectCursors;
import io.sparkudf.internal.exec.Failures;
import io.sparkudf.internal.exec.Instances;
import io.sparkudf.internal.exec.ResultCache;
import io.sparkudf.internal.spi.In;
import io.sparkudf.internal.spi.ScalarBody;
import io.sparkudf.internal.types.Slot;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Runs one call on row after row of its inputs, for one thread. */
public final class Invoker extends ObjectCursors
    implements Function<InternalRow, @Nullable Object> {
  private final ScalarBody body;
  private final Instances target;
  private final Slot arguments;

  private final Binding binding;
  private final List<DataType> inputTypes;
  private final Function<InternalRow, @Nullable Object> compute;
  private final @Nullable ResultCache<InternalRow> cache;

  Invoker(Binding binding, Instances target, List<DataType> inputTypes) {
    super(CatalystFormat.forOneThread(), binding.result());
    this.binding = binding;
    this.body = (ScalarBody) binding.callee().body();
    this.target = target;
    this.arguments = binding.arguments();

    this.inputTypes = inputTypes;
    this.compute =
        ArgumentCode.canPassOneByOne(binding)
            ? new CallSite(binding, target, ResultForm.of(binding.result().child(0)))::call
            : this::callOnRow;
    int cacheSize = body.signature().cacheSize();
    this.cache =
        cacheSize == 0
            ? null
            : new ResultCache<>(
                cacheSize, new UnsafeKeys(inputTypes, binding.result().sqlType()), compute);
  }

  public @Nullable ResultCache<InternalRow> cache() {
    return cache;
  }

  @Override
  public @Nullable Object apply(InternalRow inputs) {
    return cache == null ? compute.apply(inputs) : cache.get(inputs);
  }

  private @Nullable Object callOnRow(InternalRow inputs) {
    InternalRow values = null;
    try {
      values = binding.isPacked() ? unpack(binding, inputs, inputTypes.get(0)) : inputs;
      if (values == null) {
        return null;
      }
      return body.invoke(this, values, null, null);
    } catch (Throwable e) {
      if (Failures.givesNull(binding.callee(), e)) {
        return null;
      }
      throw Failures.explain(binding, e, values == null ? null : new RowCursor(arguments, values));
    }
  }

  @Override
  public Instances target() {
    return target;
  }

  @Override
  public In arguments(
      @Nullable Object row, @Nullable Object second, @Nullable Object @Nullable [] rest) {
    return new RowCursor(arguments, (InternalRow) requireNonNull(row));
  }

  /** The members of the only input of a packed call, or null if it is NULL. */
  public static @Nullable InternalRow unpack(
      Binding binding, InternalRow inputs, DataType packType) {
    int count = binding.arguments().childCount();
    if (inputs.isNullAt(0)) {
      return null;
    }
    if (packType instanceof StructType) {
      return inputs.getStruct(0, count);
    }
    ArrayData pack = inputs.getArray(0);
    if (pack.numElements() != count) {
      Packing.require(packType, pack.numElements(), binding.callee().signature().columns());
    }
    return new GenericInternalRow(pack.toObjectArray(((ArrayType) packType).elementType()));
  }
}
