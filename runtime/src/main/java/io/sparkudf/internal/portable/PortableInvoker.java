package io.sparkudf.internal.portable;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.bind.Callee;
import io.sparkudf.internal.bind.Constants;
import io.sparkudf.internal.bind.JavaConstants;
import io.sparkudf.internal.bind.Packing;
import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.exec.BodyInvoker;
import io.sparkudf.internal.exec.Failures;
import io.sparkudf.internal.exec.Instances;
import io.sparkudf.internal.exec.ResultCache;
import io.sparkudf.internal.exec.SparkErrors;
import io.sparkudf.internal.exec.TaskLocal;
import io.sparkudf.internal.spi.In;
import io.sparkudf.internal.spi.Member;
import io.sparkudf.internal.spi.WrapperCall;
import io.sparkudf.internal.types.Binder;
import io.sparkudf.internal.types.Sessions;
import io.sparkudf.internal.types.Settings;
import io.sparkudf.internal.types.Slot;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Runs a body on the objects that Spark gives a {@code UDFn}. */
public final class PortableInvoker implements WrapperCall {
  private static final long serialVersionUID = 1L;

  private final Callee callee;
  private final Instances instances;
  private final PortableSettings settings;
  private final boolean packed;
  private final boolean ofHelper;
  private final boolean connect;

  // Threads may race to set these, since what they hold is safe for any thread.
  private transient @Nullable Bound ofTask;
  private transient @Nullable Bound latest;

  @SuppressWarnings("unused")
  private transient Object @Nullable [] retained;

  PortableInvoker(
      SqlFunction function, boolean packed, boolean ofHelper, @Nullable SparkSession spark) {
    Constants constants = function.fixedConstants();
    this.callee =
        new Callee(
            function,
            function.overloads().get(0),
            constants == null ? JavaConstants.NONE : constants,
            spark);
    this.instances = Instances.onThePortablePath(callee);
    this.settings = new PortableSettings(spark);
    this.packed = packed;
    this.ofHelper = ofHelper;
    this.connect = Sessions.isConnect(spark);
  }

  /** The call of a public wrapper. */
  public static WrapperCall of(SqlFunction function) {
    return new PortableInvoker(
        function, function.first().isWide(), /* ofHelper= */ false, Sessions.current());
  }

  @Override
  public Steps steps() {
    Bound known = ofTask;
    return known != null ? known : bind(settings.current());
  }

  @Nullable Object apply(@Nullable Object[] values) {
    return steps().apply(values);
  }

  /** Does what {@link #apply} does, for a helper that passes the time zone of its analysis last. */
  @Nullable Object applyInZone(@Nullable Object[] values) {
    String zone = String.valueOf(values[values.length - 1]);
    Bound known = ofTask;
    if (known == null || !known.boundSettings.zoneName().equals(zone)) {
      known = bind(settings.current().inZone(zone));
    }
    return known.apply(Arrays.copyOf(values, values.length - 1));
  }

  private Bound bind(Settings now) {
    Bound known = latest;
    if (known == null || !known.boundSettings.equals(now)) {
      known = new Bound(binding(now));
      latest = known;
    }
    ofTask = PortableSettings.areFixed() ? known : null;
    return known;
  }

  /** The types of the arguments are not known until their values come. */
  private Binding binding(Settings now) {
    Binder binder = new Binder(now);
    List<Member> columns = callee.signature().columns();
    Slot arguments =
        binder.argumentsInOrder(columns, Collections.nCopies(columns.size(), DataTypes.NullType));
    Slot result = binder.result(callee.signature().result());
    return new Binding(callee, arguments, result, binder.variables(), packed);
  }

  /** What, beside the function, decides the results. */
  Object context() {
    return Arrays.asList(connect, settings.identity());
  }

  /** Keeps objects from the garbage collector for as long as this call is in use. */
  void retain(Object... objects) {
    retained = objects;
  }

  /** The call under one query's settings. */
  private final class Bound extends BodyInvoker<@Nullable Object[]> implements Steps {
    final Settings boundSettings;
    private final Slot arguments;

    private final boolean takesArrays;
    private final TaskLocal<ResultCache<@Nullable Object[]>> caches = new TaskLocal<>();

    Bound(Binding binding) {
      super(new UdfFormat(connect), binding, instances);
      this.boundSettings = binding.settings();
      this.arguments = binding.arguments();
      this.takesArrays = packed && Packing.fitsAnArray(callee.signature().columns());
    }

    @Override
    public In arguments(
        @Nullable Object first, @Nullable Object second, @Nullable Object @Nullable [] all) {
      return cursorOver(requireNonNull(all));
    }

    @Override
    public In cursorOver(@Nullable Object... values) {
      return new ValueCursor.OfArray(arguments, values);
    }

    @Override
    public @Nullable Object apply(@Nullable Object... values) {
      int cacheSize = callee.signature().cacheSize();
      if (cacheSize == 0) {
        return call(values);
      }
      ResultCache<@Nullable Object[]> cache = caches.get();
      return (cache != null
              ? cache
              : caches.set(new ResultCache<>(cacheSize, new ValueKeys(), this::call)))
          .get(values);
    }

    @Override
    protected @Nullable Object invokeBody(@Nullable Object[] values) throws Throwable {
      return body.invoke(this, null, null, values);
    }

    @Override
    protected @Nullable Object @Nullable [] unpack(@Nullable Object[] given) {
      @Nullable Object[] values = given;
      if (packed) {
        Object pack = given[0];
        if (pack == null) {
          return null;
        }
        values = pack instanceof Row ? SparkValues.fields((Row) pack) : SparkValues.elements(pack);
        if (values == null
            || values.length != arguments.childCount()
            || !(takesArrays || pack instanceof Row)) {
          Packing.require(
              SparkValues.typeOf(pack),
              values == null ? 0 : values.length,
              callee.signature().columns());
        }
      }
      if (values != null && callee.signature().isVarargs()) {
        int last = values.length - 1;
        values = Arrays.copyOf(values, values.length, Object[].class);
        values[last] =
            PackedVarargs.of(
                values[last], arguments, ofHelper, packed && ofHelper ? (Row) given[0] : null);
      }
      return values;
    }

    @Override
    public @Nullable Object failed(Throwable thrown, @Nullable Object @Nullable ... values) {
      return nullOrThrow(thrown, values);
    }

    @Override
    protected RuntimeException explain(Throwable thrown, @Nullable Object @Nullable [] values) {
      // Spark's UDF wraps this in its own error.
      return SparkErrors.readable(
          callee.driverClasses(),
          Failures.describe(
              binding,
              Failures.THE_CALL,
              thrown,
              values == null ? null : new ValueCursor.OfArray(arguments, values)));
    }
  }
}
