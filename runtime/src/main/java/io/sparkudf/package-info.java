/** Call plain Java methods from Spark SQL. Start at {@link io.sparkudf.SparkUdf}. */
package io.sparkudf;
