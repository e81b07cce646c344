/**
 * What the cursors of both paths share. Each applies the rules of a slot to one value.
 *
 * <ul>
 *   <li>{@code Cursor} is the base of those that read.
 *   <li>{@code Writer} checks each value of a result, and gives it the {@code Format} of its path.
 * </ul>
 */
package io.sparkudf.internal.cursors;
