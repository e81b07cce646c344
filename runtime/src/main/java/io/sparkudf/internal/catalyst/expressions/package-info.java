/**
 * A scalar call as a Catalyst expression.
 *
 * <ul>
 *   <li>{@code Calls} makes the expression, for a helper or for the analyser.
 *   <li>{@code WrittenCall} is what the analyser sees, and {@code Analysis} binds it.
 *   <li>{@code BoundMethodCall} replaces it in the optimiser, and runs.
 *   <li>{@code ScalarCode} writes its generated code, which calls the body with a {@code CallSite}.
 *   <li>{@code Invoker} runs it without generated code.
 * </ul>
 */
package io.sparkudf.internal.catalyst.expressions;
