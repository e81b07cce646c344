package io.sparkudf.benchmarks;

import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaStringObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.writableLongObjectInspector;

import io.sparkudf.SparkUdf;
import io.sparkudf.SqlAdapters;
import io.sparkudf.Writables;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.LongObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * Three functions, each as a plain method, as a Hive {@code UDF} that is also annotated in place,
 * and as a {@code GenericUDF}. The Hive classes reuse their results, as Hive's own do.
 */
@SqlAdapters(Writables.class)
public final class HiveFunctions {
  private HiveFunctions() {}

  @SparkUdf(name = "plain_number")
  static long mix(long a, long b) {
    return 31 * a + b;
  }

  @SparkUdf(name = "plain_text", skipNulls = true)
  static String domain(String email) {
    return email.substring(email.indexOf('@') + 1);
  }

  @SparkUdf(name = "plain_list", skipNulls = true)
  static long total(long[] values) {
    long total = 0;
    for (long value : values) {
      total += value;
    }
    return total;
  }

  /** {@link #mix} with writables. */
  public static final class NumberUdf extends UDF {
    private final LongWritable result = new LongWritable();

    @SparkUdf(name = "in_place_number")
    public @Nullable LongWritable evaluate(@Nullable LongWritable a, @Nullable LongWritable b) {
      if (a == null || b == null) {
        return null;
      }
      result.set(mix(a.get(), b.get()));
      return result;
    }
  }

  /** {@link #domain} with writables, which copies bytes and decodes nothing. */
  public static final class TextUdf extends UDF {
    private final Text result = new Text();

    @SparkUdf(name = "in_place_text")
    public @Nullable Text evaluate(@Nullable Text email) {
      if (email == null) {
        return null;
      }
      byte[] bytes = email.getBytes();
      int at = 0;
      while (at < email.getLength() && bytes[at] != '@') {
        at++;
      }
      int start = at < email.getLength() ? at + 1 : 0;
      result.set(bytes, start, email.getLength() - start);
      return result;
    }
  }

  /** {@link #total} with writables. */
  public static final class ListUdf extends UDF {
    private final LongWritable result = new LongWritable();

    @SparkUdf(name = "in_place_list")
    public @Nullable LongWritable evaluate(@Nullable List<LongWritable> values) {
      if (values == null) {
        return null;
      }
      long total = 0;
      for (LongWritable value : values) {
        total += value.get();
      }
      result.set(total);
      return result;
    }
  }

  /** Keeps the inspectors of its arguments. */
  private abstract static class Generic extends GenericUDF {
    private final ObjectInspector resultType;
    ObjectInspector[] inspectors = {};

    Generic(ObjectInspector resultType) {
      this.resultType = resultType;
    }

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) {
      inspectors = arguments;
      return resultType;
    }

    @Override
    public String getDisplayString(String[] arguments) {
      return getStandardDisplayString(getFuncName(), arguments);
    }
  }

  /** {@link #mix} with inspectors. */
  public static final class NumberGeneric extends Generic {
    private final LongWritable result = new LongWritable();

    public NumberGeneric() {
      super(writableLongObjectInspector);
    }

    @Override
    public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
      Object a = arguments[0].get();
      Object b = arguments[1].get();
      if (a == null || b == null) {
        return null;
      }
      result.set(
          mix(
              ((LongObjectInspector) inspectors[0]).get(a),
              ((LongObjectInspector) inspectors[1]).get(b)));
      return result;
    }
  }

  /** {@link #domain} with inspectors. Spark passes it a {@code String}, so it gives one back. */
  public static final class TextGeneric extends Generic {
    public TextGeneric() {
      super(javaStringObjectInspector);
    }

    @Override
    public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
      String email =
          ((StringObjectInspector) inspectors[0]).getPrimitiveJavaObject(arguments[0].get());
      return email == null ? null : domain(email);
    }
  }

  /** {@link #total} with inspectors. */
  public static final class ListGeneric extends Generic {
    private final LongWritable result = new LongWritable();

    public ListGeneric() {
      super(writableLongObjectInspector);
    }

    @Override
    public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
      ListObjectInspector list = (ListObjectInspector) inspectors[0];
      List<?> values = list.getList(arguments[0].get());
      if (values == null) {
        return null;
      }
      LongObjectInspector element = (LongObjectInspector) list.getListElementObjectInspector();
      long total = 0;
      for (Object value : values) {
        total += element.get(value);
      }
      result.set(total);
      return result;
    }
  }
}
