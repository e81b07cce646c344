package io.sparkudf;

import io.sparkudf.internal.session.Extension;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Registers every {@link SparkUdf} function on the class path in every session. Start Spark with
 * {@code --conf spark.sql.extensions=io.sparkudf.SparkUdfExtension}; {@code spark.sparkudf.prefix}
 * puts a prefix before each name, and {@code spark.sparkudf.onClash} says what to do with the name
 * of a built-in function.
 */
public final class SparkUdfExtension extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  /** Spark calls this. */
  public SparkUdfExtension() {}

  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    Extension.applyTo(extensions);
    return BoxedUnit.UNIT;
  }
}
