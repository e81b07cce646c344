/**
 * What generated code calls. Nothing in this package or below it is for users, and all of it may
 * change in any release.
 *
 * <ul>
 *   <li>{@code FunctionRef} acts on what a helper, a register method or a wrapper was given.
 *   <li>{@code UdfRuntime} serves generated registries, and checks the version of generated code.
 *   <li>{@code ClassCheck} refuses a function whose classes have changed since it was compiled.
 * </ul>
 */
package io.sparkudf.internal;
