package io.sparkudf.processor.model;

/**
 * A column or a constant of a function.
 *
 * @param skipsNull whether a NULL gives NULL without a call; for varargs, a NULL among them
 * @param isPublic whether code in any package can name its type
 */
public record Parameter(String name, SqlType type, boolean skipsNull, boolean isPublic) {}
