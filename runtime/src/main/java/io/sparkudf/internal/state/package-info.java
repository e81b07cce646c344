/**
 * An aggregate's groups, and their state as bytes. Checkpoints hold those bytes, so a format never
 * changes once it is released.
 *
 * <ul>
 *   <li>{@code Groups} creates, merges, finishes and stores groups.
 *   <li>{@code Format2} stores the fields of an instance, and {@code Format1} reads older
 *       checkpoints.
 *   <li>{@code Forms} chooses how each class is stored, and {@code JdkForms} lists those of the
 *       JDK.
 *   <li>{@code Stamp} tells whose state some bytes are.
 * </ul>
 */
package io.sparkudf.internal.state;
