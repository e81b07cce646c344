/**
 * The rules by which SQL values become Java values and back, written once for both paths. A path
 * supplies a {@link io.sparkudf.internal.conversion.Source} and a {@link
 * io.sparkudf.internal.conversion.Sink}, which only know how it holds values.
 *
 * <p>Scalars cross that border as <em>plain values</em>: boxes, {@code String}, {@code byte[]},
 * {@code BigDecimal}, {@code LocalDate}, {@code Instant}, {@code LocalDateTime}, {@code Duration}
 * and {@code Period}, each exactly what SQL can hold.
 */
package io.sparkudf.internal.conversion;
