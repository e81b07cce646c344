package io.sparkudf.processor.model;

import com.palantir.javapoet.ClassName;

/** The classes of the runtime and of Spark that the processor speaks of, and never loads. */
public final class Names {
  private static final String API = "io.sparkudf";
  private static final String INTERNAL = API + ".internal";
  private static final String SQL = "org.apache.spark.sql";

  public static final ClassName SPARK_UDF = ClassName.get(API, "SparkUdf");
  public static final ClassName SPARK_AGGREGATE = ClassName.get(API, "SparkAggregate");
  public static final ClassName SQL_DECIMAL = ClassName.get(API, "SqlDecimal");
  public static final ClassName SQL_DEFAULT = ClassName.get(API, "SqlDefault");
  public static final ClassName SQL_NAME = ClassName.get(API, "SqlName");
  public static final ClassName SQL_IGNORE = ClassName.get(API, "SqlIgnore");
  public static final ClassName SQL_ADAPTERS = ClassName.get(API, "SqlAdapters");
  public static final ClassName UDF_REGISTRY = ClassName.get(API, "UdfRegistry");
  public static final ClassName CONSTRUCTOR_PROPERTIES =
      ClassName.get("java.beans", "ConstructorProperties");

  public static final ClassName GENERATED = ClassName.get(INTERNAL, "Generated");
  public static final ClassName FUNCTION_CLASS = ClassName.get(INTERNAL, "FunctionClass");
  public static final ClassName RUNTIME = ClassName.get(INTERNAL, "UdfRuntime");
  public static final ClassName FUNCTION_REF = ClassName.get(INTERNAL, "FunctionRef");
  public static final ClassName CLASS_CHECK = ClassName.get(INTERNAL, "ClassCheck");
  public static final ClassName PROVIDER = ClassName.get(INTERNAL, "UdfProvider");
  public static final ClassName BODY = spi("Body");
  public static final ClassName SCALAR_BODY = spi("ScalarBody");
  public static final ClassName BATCH_BODY = spi("BatchBody");
  public static final ClassName TABLE_BODY = spi("TableBody");
  public static final ClassName AGGREGATE_BODY = spi("AggregateBody");
  public static final ClassName PRIMITIVE_AGGREGATE_BODY = spi("PrimitiveAggregateBody");
  public static final ClassName SIGNATURE = spi("Signature");
  public static final ClassName MEMBER = spi("Member");
  public static final ClassName VALUE_TYPE = spi("ValueType");
  public static final ClassName IN = spi("In");
  public static final ClassName CURSORS = spi("Cursors");
  public static final ClassName OUT = spi("Out");
  public static final ClassName PLACE = spi("Place");
  public static final ClassName TARGET = spi("Target");
  public static final ClassName WRAPPER_CALL = spi("WrapperCall");

  public static final ClassName COLUMN = ClassName.get(SQL, "Column");
  public static final ClassName ROW = ClassName.get(SQL, "Row");
  public static final ClassName SESSION = ClassName.get(SQL, "SparkSession");
  public static final ClassName DATA_TYPE = ClassName.get(SQL + ".types", "DataType");
  public static final ClassName VECTOR = ClassName.get("org.apache.spark.ml.linalg", "Vector");
  public static final ClassName ML_TYPES = VECTOR.peerClass("SQLDataTypes");

  private Names() {}

  public static ClassName udfInterface(int arity) {
    return ClassName.get(SQL + ".api.java", "UDF" + arity);
  }

  private static ClassName spi(String name) {
    return ClassName.get(INTERNAL + ".spi", name);
  }
}
