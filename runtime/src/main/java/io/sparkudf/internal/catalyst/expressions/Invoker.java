package io.sparkudf.internal.catalyst.expressions;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.bind.Packing;
import io.sparkudf.internal.catalyst.values.CatalystFormat;
import io.sparkudf.internal.catalyst.values.ResultForm;
import io.sparkudf.internal.catalyst.values.RowCursor;
import io.sparkudf.internal.catalyst.values.UnsafeKeys;
import io.sparkudf.internal.exec.BodyInvoker;
import io.sparkudf.internal.exec.Failures;
import io.sparkudf.internal.exec.Instances;
import io.sparkudf.internal.exec.ResultCache;
import io.sparkudf.internal.spi.In;
import io.sparkudf.internal.spi.Signature;
import io.sparkudf.internal.types.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Runs one call on row after row of its inputs, for one thread. */
public final class Invoker extends BodyInvoker<InternalRow>
    implements Function<InternalRow, @Nullable Object> {
  private final Slot arguments;
  private final List<Expression> inputs;
  private final Function<InternalRow, @Nullable Object> compute;
  private final @Nullable ResultCache<InternalRow> cache;

  Invoker(Binding binding, Instances target, List<Expression> inputs) {
    super(CatalystFormat.forOneThread(), binding, target);
    this.arguments = binding.arguments();

    this.inputs = inputs;
    this.compute =
        ArgumentCode.canPassOneByOne(binding)
            ? new CallSite(binding, target, ResultForm.of(binding.result().child(0)), null)::call
            : this::call;
    this.cache = cacheOf(binding, inputs, i -> inputs.get(i).dataType(), compute);
  }

  /** The cache of a function that has one, for rows of inputs of the given types. */
  static @Nullable ResultCache<InternalRow> cacheOf(
      Binding binding,
      List<Expression> inputs,
      IntFunction<DataType> typeAt,
      Function<InternalRow, @Nullable Object> compute) {
    Signature signature = binding.callee().signature();
    if (!ResultCache.serves(signature)) {
      return null;
    }
    List<@Nullable DataType> types = new ArrayList<>();
    inputs.forEach(
        input -> types.add(input instanceof Literal ? null : typeAt.apply(types.size())));
    return new ResultCache<>(
        signature.cacheSize(), new UnsafeKeys(types, binding.result().sqlType()), compute);
  }

  public @Nullable ResultCache<InternalRow> cache() {
    return cache;
  }

  @Override
  public @Nullable Object apply(InternalRow row) {
    return cache == null || cache.skipsThisCall() ? compute.apply(row) : cache.get(row);
  }

  @Override
  protected @Nullable InternalRow unpack(InternalRow row) {
    return binding.isPacked() ? unpack(binding, row, inputs.get(0).dataType()) : row;
  }

  @Override
  protected @Nullable Object invokeBody(InternalRow values) throws Throwable {
    return body.invoke(this, values, null, null);
  }

  @Override
  protected RuntimeException explain(Throwable thrown, @Nullable InternalRow values) {
    return Failures.explain(
        binding, thrown, values == null ? null : new RowCursor(arguments, values));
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
