/**
 * Aggregate functions on the direct path.
 *
 * <ul>
 *   <li>{@code WrittenAggregate} is what the analyser sees.
 *   <li>{@code ObjectAggregate} replaces it if the state has objects.
 *   <li>{@code PrimitiveAggregate} replaces it otherwise, with a {@code BufferColumn} for each
 *       field.
 *   <li>{@code BufferCode} writes the generated code of a {@code BufferOperation} on those columns.
 *   <li>{@code AggregateInvoker} calls the body, for both.
 *   <li>{@code EmptyResults} gives the result of no rows.
 * </ul>
 */
package io.sparkudf.internal.catalyst.aggregates;
