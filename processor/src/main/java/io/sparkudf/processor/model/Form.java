package io.sparkudf.processor.model;

/** How generated code converts a type. */
public enum Form {
  /** A class in the runtime's table, or an enum. */
  SCALAR,
  /** A class for which Spark has a {@code UserDefinedType}. */
  USER_DEFINED,
  /** A type variable of the function. */
  VARIABLE,
  /** The type of a constant that only Java can give. */
  JAVA_ONLY,
  /** An {@code Optional}, or one of a primitive, whose part is then the box. */
  OPTIONAL,
  /** A class with an adapter. Its part is the type that stands for it in SQL. */
  ADAPTED,
  ARRAY,
  COLLECTION,
  MAP,
  STRUCT
}
