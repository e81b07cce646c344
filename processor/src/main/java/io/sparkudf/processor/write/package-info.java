/**
 * Turns the model into Java source, and into {@code create-functions.sql} ({@code
 * StatementWriter}).
 *
 * <ul>
 *   <li>{@code CompanionWriter} writes the companion of an annotated class, with its helpers.
 *       {@code RegistryWriter} writes {@code Udfs}.
 *   <li>{@code ScalarWriter}, {@code AggregateWriter}, {@code BatchWriter} and {@code TableWriter}
 *       each write the body of one kind of function, with the parts that {@code BodyWriter} gives
 *       them.
 *   <li>{@code SignatureWriter} passes an option of an annotation on to the runtime.
 *   <li>{@code NullRule}, {@code Reads} and {@code Writes} write the conversions of a type.
 *   <li>{@code WrapperWriter} writes the {@code UDFn}, and {@code FunctionClasses} the class for
 *       {@code CREATE FUNCTION}.
 * </ul>
 */
package io.sparkudf.processor.write;
