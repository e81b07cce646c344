package io.sparkudf.internal.portable;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.expressions.WindowSpec;

/** An expression around an aggregate function, which Spark itself could not put over a window. */
final class AggregateColumn extends Column {
  private final Function<WindowSpec, Column> overWindow;

  AggregateColumn(Column column, Function<WindowSpec, Column> overWindow) {
    // A column wraps an object of a different class in Spark 3.5, its Connect client and Spark 4.
    // Only this constructor links against all three, so that object has to be copied in.
    super("aggregate");
    this.overWindow = overWindow;
    try {
      for (Field field : Column.class.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          field.set(this, field.get(column));
        }
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot copy a Column.", e);
    }
  }

  @Override
  public Column over(WindowSpec window) {
    return overWindow.apply(window);
  }
}
