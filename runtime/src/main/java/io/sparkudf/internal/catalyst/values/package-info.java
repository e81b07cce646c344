/**
 * Cursors over the values of Catalyst, which are in buffers that Spark will reuse.
 *
 * <ul>
 *   <li>{@code CatalystValues} converts a scalar between Catalyst's form and Java's.
 *   <li>{@code ArgumentCursor} reads arguments, {@code RowCursor} structs, and {@code ArrayCursor}
 *       arrays.
 *   <li>{@code ResultWriter} writes a result for generated code, and {@code CatalystFormat} makes
 *       its containers.
 *   <li>{@code OpaqueType} copies and compares the values of a type variable.
 * </ul>
 */
package io.sparkudf.internal.catalyst.values;
