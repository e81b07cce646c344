/**
 * The direct path: our own Catalyst expressions. No other package uses Spark's internals, and
 * nothing here runs unless {@link io.sparkudf.internal.direct.Probe} has found them as expected.
 */
package io.sparkudf.internal.direct;
