/**
 * The annotation processor. Data goes one way: {@code read} turns elements into the records of
 * {@code model}, {@code check} finds the mistakes between functions, and {@code write} and {@code
 * python} turn the records into source. This package runs those as the steps of two processors, and
 * deals with rounds and incremental builds.
 *
 * <ul>
 *   <li>{@code WriteCompanions} handles each annotated class, and {@code Compilation} holds what
 *       lasts from round to round.
 *   <li>{@code WriteRegistry} writes {@code Udfs}. {@code RegistryLocation} decides where it goes,
 *       and {@code RegistryChecks} compares its classes.
 *   <li>{@code ModuleContents}, {@code PreviousBuild} and {@code Metadata} supply the classes that
 *       an incremental build does not recompile.
 *   <li>{@code Output} writes every file, and {@code ClassPathCheck} reports a missing runtime.
 * </ul>
 */
package io.sparkudf.processor;
