/**
 * Turns the compiler's elements into the model, and reports what is wrong with each function.
 *
 * <ul>
 *   <li>{@code UdfReader} and {@code AggregateReader} read a function, {@code OptionsReader} its
 *       annotation, and {@code SignatureReader} its parameters and result.
 *   <li>{@code TypeReader} reads any type. A scalar type is a row in {@code TypeTable}, a
 *       collection one in {@code Containers}, and {@code Adapters} finds the adapter of a class.
 *   <li>{@code StructReader} reads a class as a struct. {@code Properties} finds its properties,
 *       {@code DeclarationOrder} sorts them, and {@code ConstructionFinder} finds how to build it.
 *   <li>{@code Nullness} decides whether a parameter takes null, and {@code DefaultReader} reads
 *       its default.
 *   <li>{@code StateReader} reads the fields of an aggregate.
 * </ul>
 */
package io.sparkudf.processor.read;
