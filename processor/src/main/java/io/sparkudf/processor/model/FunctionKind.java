package io.sparkudf.processor.model;

/** What a function does with rows. Each kind is a record of what its generated code needs. */
public interface FunctionKind {
  FunctionKind SCALAR = new Scalar();

  /**
   * Returns what messages call it. Spark looks a name up once, so overloads must have the same
   * noun.
   */
  String noun();

  /** One value for each row. */
  record Scalar() implements FunctionKind {
    @Override
    public String noun() {
      return "a scalar function";
    }
  }
}
