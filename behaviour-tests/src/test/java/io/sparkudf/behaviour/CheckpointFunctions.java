package io.sparkudf.behaviour;

import io.sparkudf.SparkUdf;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.SQLUserDefinedType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;

/** The functions of {@link OldCheckpoint}. Version 0.1.0 compiles this file too. */
final class CheckpointFunctions {
  private CheckpointFunctions() {}

  record Position(Long x, Long y) {}

  record Corner(long xPos, long yPos) {}

  record Whole(long a, long b, long x, long y) {}

  public static class Plain {
    private long id;

    public long getId() {
      return id;
    }

    public void setId(long id) {
      this.id = id;
    }
  }

  /** Version 0.1.0 missed {@code xPos}. */
  public static class Placed extends Plain {
    private long xPos = 7;

    public long getxPos() {
      return xPos;
    }

    public void setxPos(long xPos) {
      this.xPos = xPos;
    }
  }

  /** Version 0.1.0 exported {@code secret}. */
  public static class Secretive extends Plain {
    private transient long secret = 42;

    public long getSecret() {
      return secret;
    }
  }

  /** Both faults, so that the old struct and the new have the same types. */
  public static class PlacedAndSecretive extends Placed {
    private transient long secret = 42;

    public long getSecret() {
      return secret;
    }
  }

  /** Version 0.1.0 put {@code hitCount} last. */
  public static class Reordered {
    private long hit_count = 7;
    private long id;

    public long getHitCount() {
      return hit_count;
    }

    public long getId() {
      return id;
    }
  }

  public static class Labelled extends Reordered {
    private String label = "a";

    public String getLabel() {
      return label;
    }
  }

  /** Its properties have the names of the buffers of Spark's {@code max} and {@code min}. */
  public static class Bounds {
    private long max;
    private long min;

    public long getMax() {
      return max;
    }

    public long getMin() {
      return min;
    }
  }

  /** Version 0.1.0 took it for a struct, which has the types of its user-defined type's. */
  @SQLUserDefinedType(udt = NegatedType.class)
  public static class Negated extends Plain {}

  public static final class NegatedType extends UserDefinedType<Negated> {
    private static final long serialVersionUID = 1L;

    @Override
    public DataType sqlType() {
      return new StructType().add("negated", DataTypes.LongType, false);
    }

    @Override
    public Object serialize(Negated value) {
      return new GenericInternalRow(new Object[] {-value.getId()});
    }

    @Override
    public Negated deserialize(Object stored) {
      return withId(new Negated(), -((InternalRow) stored).getLong(0));
    }

    @Override
    public Class<Negated> userClass() {
      return Negated.class;
    }
  }

  @SparkUdf
  static long doubled(long x) {
    return 2 * x;
  }

  @SparkUdf(skipNulls = true)
  static String showPosition(Position position) {
    return position.x() + " " + position.y();
  }

  @SparkUdf
  static Position onDiagonal(long x) {
    return new Position(x, x);
  }

  @SparkUdf
  static Corner cornerOf(long x) {
    return new Corner(x, 2 * x);
  }

  @SparkUdf(skipNulls = true)
  static long sumOfWhole(Whole whole) {
    return whole.a() + whole.b() + whole.x() + whole.y();
  }

  @SparkUdf(skipNulls = true)
  static long xPosOf(Placed placed) {
    return placed.getxPos();
  }

  @SparkUdf
  static Placed placed(long id) {
    return withId(new Placed(), id);
  }

  @SparkUdf
  static Reordered reordered(long id) {
    Reordered bean = new Reordered();
    bean.id = id;
    return bean;
  }

  @SparkUdf
  static Labelled labelled(long id) {
    Labelled bean = new Labelled();
    ((Reordered) bean).id = id;
    return bean;
  }

  @SparkUdf
  static Bounds boundsOf(long id) {
    Bounds bean = new Bounds();
    bean.max = id;
    bean.min = -id;
    return bean;
  }

  @SparkUdf
  static Secretive secretive(long id) {
    return withId(new Secretive(), id);
  }

  @SparkUdf
  static PlacedAndSecretive placedAndSecretive(long id) {
    return withId(new PlacedAndSecretive(), id);
  }

  @SparkUdf
  static Negated negatedBean(long id) {
    return withId(new Negated(), id);
  }

  private static <T extends Plain> T withId(T bean, long id) {
    bean.setId(id);
    return bean;
  }
}
