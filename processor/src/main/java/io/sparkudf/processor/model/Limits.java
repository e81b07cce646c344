package io.sparkudf.processor.model;

/**
 * What the processor refuses, to keep compiling quick and generated classes within the JVM's
 * limits.
 */
public final class Limits {
  public static final int NESTING = 32;
  public static final int FIELDS_IN_A_STRUCT = 1_000;
  public static final int FIELDS_IN_A_TYPE = 10_000;
  public static final int PARAMETER_SLOTS = 255;
  public static final int DECIMAL_DIGITS = 38;
  public static final int CACHE_SIZE = 1_000_000;
  public static final int BATCH_SIZE = 100_000;
  public static final int CONCURRENCY = 1_000;
  public static final int NAME_LENGTH = 128;
  public static final int ALIASES = 100;
  public static final int OVERLOADS = 200;
  public static final int FUNCTIONS_IN_A_CLASS = 2_000;
  public static final int CLASSES_IN_A_REGISTRY = 2_000;
  public static final int HELPERS_IN_A_REGISTRY = 12_000;

  private Limits() {}
}
