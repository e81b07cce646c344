/**
 * Which SQL types a Java type takes. A scalar passes between a path and these rules as a
 * <em>standard value</em>: an object of the class that {@code SqlKind} names, holding exactly what
 * SQL can hold.
 *
 * <ul>
 *   <li>{@code Scalars} is the table of scalar types and their conversions.
 *   <li>{@code Binder} fits a Java type to an SQL type, and gives a tree of {@code Slot}s.
 *   <li>{@code FieldMatching} matches properties to the fields of a struct.
 *   <li>{@code Distance} ranks overloads, and {@code TypeVariables} widens generic arguments.
 *   <li>{@code SqlEquality} says which scalars SQL takes as equal.
 * </ul>
 */
package io.sparkudf.internal.types;
