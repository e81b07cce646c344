/**
 * The portable path, on which a call is one of Spark's own UDFs, as a Spark Connect client needs.
 *
 * <ul>
 *   <li>{@code PortableColumns} makes a helper's column, and {@code PortableRegistration} an SQL
 *       name.
 *   <li>{@code PortableInvoker} runs a scalar body, and {@code PortableAggregator} an aggregate.
 *   <li>{@code ValueCursor} reads arguments, and {@code UdfFormat} gives results their form.
 *   <li>{@code ConnectArtifacts} sends classes to a Connect server.
 * </ul>
 */
package io.sparkudf.internal.portable;
