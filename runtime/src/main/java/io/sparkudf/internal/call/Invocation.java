package io.sparkudf.internal.call;

import io.sparkudf.internal.conversion.Conversion;
import io.sparkudf.internal.conversion.ConversionException;
import io.sparkudf.internal.conversion.Member;
import io.sparkudf.internal.conversion.Primitive;
import io.sparkudf.internal.conversion.Settings;
import io.sparkudf.internal.conversion.Sink;
import io.sparkudf.internal.conversion.Source;
import io.sparkudf.internal.conversion.Values;
import io.sparkudf.internal.conversion.ValuesReader;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one call on row after row, for one thread. {@link #apply} does it all; the direct path's
 * generated code takes the same steps one by one, so as to box nothing.
 */
public final class Invocation {
  public static final String PARAMETER = "parameter ";

  private final Call call;
  private final UdfMethod method;
  private final Settings settings;
  private final Source source;
  private final Sink sink;
  private final List<Member> columns;
  private final ValuesReader arguments;
  private final Conversion result;
  private final @Nullable Primitive resultKind;
  private final boolean hasSetUp;
  private final @Nullable ResultCache cache;

  /** The children of {@code source} hold the arguments, by position. */
  public Invocation(
      Call call, Settings settings, Source source, Sink sink, Supplier<ResultCache.Keys> keys) {
    Signature signature = call.signature();
    this.call = call;
    this.method = call.method();
    this.settings = settings;
    this.source = source;
    this.sink = sink;
    this.columns = signature.columns();
    this.arguments = ValuesReader.byPosition(columns, source, settings, PARAMETER);
    this.result = signature.result();
    this.resultKind = result.primitive();
    this.hasSetUp = signature.hasSetUp();
    this.cache =
        signature.cacheSize() == 0 ? null : new ResultCache(signature.cacheSize(), keys.get());
  }

  /** The SQL result for a container of SQL arguments. */
  public @Nullable Object apply(Object container) {
    return cache == null ? compute(container) : cache.get(container, this);
  }

  /** As {@link #apply}, for arguments that the query packed in a struct or an array. */
  public @Nullable Object applyPacked(@Nullable Object packed) {
    if (packed == null) {
      return null;
    }
    Object elements = source.elements(packed);
    Object container = elements != null ? elements : packed;
    boolean isStruct = elements == null && source.schema(packed) != null;
    if (elements == null && !isStruct) {
      return failed(Packing.notPacked(columns, source.typeOf(packed)), null);
    }
    int size = source.size(container);
    if (size != columns.size()) {
      return failed(Packing.wrongCount(columns, source.typeOf(packed), size), null);
    }
    if (!isStruct && !Packing.fitsAnArray(columns)) {
      return failed(Packing.notPacked(columns, source.typeOf(packed)), null);
    }
    return apply(container);
  }

  @Nullable Object compute(Object container) {
    Values in = null;
    try {
      in = arguments.read(container);
      if (in == null) {
        return null;
      }
      Object returned = hasSetUp ? callInstance(in) : method.call(null, in);
      if (resultKind != null) {
        return resultKind.box(in.resultBits());
      }
      return returned == null ? null : result.write(returned, sink);
    } catch (Throwable e) {
      return failed(e, in == null ? null : container);
    }
  }

  private @Nullable Object callInstance(Values in) throws Throwable {
    try {
      return method.call(acquire(), in);
    } finally {
      release();
    }
  }

  public UdfMethod method() {
    return method;
  }

  public ValuesReader arguments() {
    return arguments;
  }

  /** The object to call the method on. Follow it with {@link #release}, also if it throws. */
  public Object acquire() {
    return call.instance().acquire();
  }

  public void release() {
    call.instance().release();
  }

  public Conversion result() {
    return result;
  }

  public Sink sink() {
    return sink;
  }

  /** Throws what the user should see, or gives the NULL of a {@code try_} function. */
  public @Nullable Object failed(Throwable thrown, @Nullable Object container) {
    if (call.isNullOnFailure() && isFaultOfTheRow(thrown)) {
      return null;
    }
    throw failure(thrown, container);
  }

  /**
   * What the user should see of a failure; {@code container} is null if it came before the call.
   */
  public RuntimeException failure(Throwable thrown, @Nullable Object container) {
    Failures.rethrowError(call.name(), thrown);
    if (thrown instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    return thrown instanceof Instance.Failure
        ? (Instance.Failure) thrown
        : Failures.onRow(
            call, thrown, container == null ? null : () -> arguments.read(container), settings);
  }

  private static boolean isFaultOfTheRow(Throwable thrown) {
    return thrown instanceof ConversionException
        ? !((ConversionException) thrown).isWrongType()
        : thrown instanceof Exception
            && !(thrown instanceof InterruptedException || thrown instanceof Instance.Failure);
  }
}
