/** The portable path: {@code UDFn} wrappers, on Spark's public API alone. */
package io.sparkudf.internal.portable;
