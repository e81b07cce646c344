package io.sparkudf.internal.direct;

import io.sparkudf.internal.conversion.Conversion;
import io.sparkudf.internal.conversion.Member;
import io.sparkudf.internal.conversion.Settings;
import io.sparkudf.internal.conversion.StructConversion;
import io.sparkudf.internal.conversion.VarargsConversion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * A struct for a call to read at once: its row is reused and holds primitives without boxes. It
 * gathers varargs, the arguments of a wide or cached call, or just those fields of a struct column
 * that a record takes. In the last case it is <em>narrowing</em>, and its first child tells whether
 * the column is NULL.
 */
final class Pack extends JavaExpression {
  private static final long serialVersionUID = 1L;

  private final String[] names;
  private final boolean narrowing;
  private transient @Nullable StructType type;

  private Pack(List<Expression> children, String[] names, boolean narrowing) {
    super(children);
    this.names = names;
    this.narrowing = narrowing;
  }

  static Pack of(List<Expression> values) {
    String[] names = new String[values.size()];
    Arrays.setAll(names, i -> VarargsConversion.PACKED_FIELD + i);
    return new Pack(values, names, false);
  }

  /**
   * Asks a column only for the fields that a parameter takes, so that the scan can skip the rest.
   */
  static Expression narrow(Expression column, Conversion parameter, Settings settings) {
    if (!(parameter.content() instanceof StructConversion)
        || !(column.dataType() instanceof StructType)
        || !isColumn(column)) {
      return column;
    }
    StructConversion<?> record = (StructConversion<?>) parameter.content();
    StructField[] given = ((StructType) column.dataType()).fields();
    int[] ordinals = record.ordinalsIn((StructType) column.dataType(), settings);
    List<Expression> children = new ArrayList<>();
    children.add(new IsNull(column));
    boolean narrower = ordinals.length < given.length;
    for (int i = 0; i < ordinals.length; i++) {
      Expression field =
          new GetStructField(column, ordinals[i], Option.apply(given[ordinals[i]].name()));
      Expression narrowed = narrow(field, record.fields().get(i).conversion(), settings);
      narrower |= narrowed instanceof Pack;
      children.add(narrowed);
    }
    return narrower
        ? new Pack(
            children, record.fields().stream().map(Member::name).toArray(String[]::new), true)
        : column;
  }

  private static boolean isColumn(Expression expression) {
    return expression instanceof GetStructField
        ? isColumn(((GetStructField) expression).child())
        : expression instanceof Attribute || expression instanceof BoundReference;
  }

  boolean isNarrowing() {
    return narrowing;
  }

  @Override
  Expression with(List<Expression> children) {
    if (narrowing && children.get(0) instanceof IsNull) {
      // Where the optimiser has put a computed struct in the column's place, compute it once.
      Expression struct = ((IsNull) children.get(0)).child();
      if (!isColumn(struct)) {
        return struct;
      }
    }
    return new Pack(children, names, narrowing);
  }

  private List<Expression> values() {
    return narrowing ? arguments.subList(1, arguments.size()) : arguments;
  }

  @Override
  public StructType dataType() {
    if (type == null) {
      List<Expression> values = values();
      StructField[] fields = new StructField[names.length];
      Arrays.setAll(
          fields,
          i ->
              DataTypes.createStructField(
                  names[i], values.get(i).dataType(), values.get(i).nullable()));
      type = new StructType(fields);
    }
    return type;
  }

  @Override
  public boolean nullable() {
    return narrowing && !Literal.FalseLiteral().equals(arguments.get(0));
  }

  @Override
  public @Nullable Object eval(@Nullable InternalRow input) {
    return narrowing && (Boolean) arguments.get(0).eval(input) ? null : evalAll(values(), input);
  }

  static InternalRow evalAll(List<Expression> expressions, @Nullable InternalRow input) {
    Object[] values = new Object[expressions.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = expressions.get(i).eval(input);
    }
    return new GenericInternalRow(values);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    String schema = context.addReferenceObj("schema", dataType(), StructType.class.getName());
    String row =
        Code.field(
            context,
            SpecificInternalRow.class,
            "new " + SpecificInternalRow.class.getName() + "(" + schema + ")");
    Operand absent = Operand.of(narrowing ? arguments.get(0) : Literal.FalseLiteral(), context);
    List<String> statements = new ArrayList<>();
    for (Expression expression : values()) {
      Operand value = Operand.of(expression, context);
      int index = statements.size();
      String setter =
          value.isPrimitive() ? "set" + CodeGenerator.primitiveTypeName(value.type) : "update";
      statements.add(
          value.code
              + Code.format(
                  "if (%1$s) %2$s.setNullAt(%3$s); else %2$s.%4$s(%3$s, %5$s);%n",
                  value.isNull, row, index, setter, value.value));
    }
    String code =
        absent.code
            + Code.format(
                "boolean %1$s = %2$s;%nInternalRow %3$s = %4$s;%nif (!%1$s) {%n%5$s}%n",
                result.isNull(),
                absent.value,
                result.value(),
                row,
                Reflected.split(context, statements));
    return new ExprCode(Reflected.block(code), result.isNull(), result.value());
  }

  @Override
  public String prettyName() {
    return narrowing ? "fields" : "pack";
  }

  @Override
  boolean isSameNode(JavaExpression other) {
    return narrowing == ((Pack) other).narrowing && Arrays.equals(names, ((Pack) other).names);
  }

  @Override
  int nodeHash() {
    return Arrays.hashCode(names);
  }
}
