package io.sparkudf.processor.model;

import com.palantir.javapoet.ClassName;

/** The classes of the runtime and of Spark that the processor speaks of, and never loads. */
public final class Names {
  private static final String API = "io.sparkudf";
  private static final String INTERNAL = API + ".internal";
  private static final String SQL = "org.apache.spark.sql";

  public static final ClassName SPARK_UDF = ClassName.get(API, "SparkUdf");
  public static final ClassName SQL_DECIMAL = ClassName.get(API, "SqlDecimal");
  public static final ClassName SQL_NAME = ClassName.get(API, "SqlName");
  public static final ClassName UDF_REGISTRY = ClassName.get(API, "UdfRegistry");

  public static final ClassName GENERATED = ClassName.get(INTERNAL, "Generated");
  public static final ClassName RUNTIME = ClassName.get(INTERNAL, "UdfRuntime");
  public static final ClassName FUNCTION_REF = ClassName.get(INTERNAL, "FunctionRef");
  public static final ClassName PROVIDER = ClassName.get(INTERNAL, "UdfProvider");
  public static final ClassName METHOD = ClassName.get(INTERNAL + ".call", "UdfMethod");
  public static final ClassName SIGNATURE = ClassName.get(INTERNAL + ".call", "Signature");
  public static final ClassName WRAPPERS = ClassName.get(INTERNAL + ".portable", "Wrappers");
  public static final ClassName CONVERSION = conversion("Conversion");
  public static final ClassName CONVERSIONS = conversion("Conversions");
  public static final ClassName STRUCT_CONVERSION = conversion("StructConversion");
  public static final ClassName FIELD_WRITER = conversion("FieldWriter");
  public static final ClassName MEMBER = conversion("Member");
  public static final ClassName VALUES = conversion("Values");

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

  private static ClassName conversion(String name) {
    return ClassName.get(INTERNAL + ".conversion", name);
  }
}
