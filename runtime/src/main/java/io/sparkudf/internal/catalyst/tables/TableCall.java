package io.sparkudf.internal.catalyst.tables;

import io.sparkudf.internal.catalyst.compat.DelegatingExpression;
import io.sparkudf.internal.catalyst.compat.JavaExpression;
import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Seqs;
import io.sparkudf.internal.catalyst.compat.Subclass;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import io.sparkudf.internal.spi.TableBody;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Enumeration;

/**
 * A call of a table function, as one of Spark's generators. Its delegate is the scalar call that
 * would give all the rows in an array.
 */
public abstract class TableCall extends DelegatingExpression implements Generator {
  private static final long serialVersionUID = 1L;
  private static final Method PATTERNS = Reflection.method(TreeNode.class, "nodePatterns", 0);

  TableCall(Expression call) {
    super(call);
  }

  /**
   * The constructor of a concrete subclass. Its {@code eval} returns {@code TraversableOnce} in
   * Scala 2.12 and {@code IterableOnce} in 2.13, and neither version has the other's type.
   */
  static Constructor<?> complete(Class<? extends TableCall> base) {
    return new Subclass(base, Reflection.constructor(base, 1)).implement("eval", "rows").load();
  }

  /** What {@code eval} gives. */
  public abstract scala.collection.Iterator<InternalRow> rows(InternalRow input);

  /** The concrete class exists only in this JVM, so the delegate travels alone. */
  protected final Object writeReplace() {
    return new SerialForm(delegate);
  }

  /** A struct's fields, or else one column. A null struct is a row of NULLs. */
  @Override
  public final StructType elementSchema() {
    ArrayType rows = (ArrayType) delegate.dataType();
    return rows.elementType() instanceof StructType
        ? ((StructType) rows.elementType()).asNullable()
        : new StructType().add(TableBody.VALUE_COLUMN, rows.elementType(), rows.containsNull());
  }

  @Override
  public final DataType dataType() {
    return DataTypes.createArrayType(elementSchema());
  }

  @Override
  public final boolean nullable() {
    return false;
  }

  /**
   * The code of Spark's own operator would buffer all the rows of a call, whatever the limit above
   * it.
   */
  @Override
  public final boolean supportCodegen() {
    return false;
  }

  @Override
  public final ExprCode doGenCode(CodegenContext context, ExprCode result) {
    throw new UnsupportedOperationException(prettyName() + " is a table function, not a value.");
  }

  @Override
  public final scala.collection.immutable.Seq<Enumeration.Value> nodePatterns() {
    List<Enumeration.Value> patterns = Reflection.list(PATTERNS, delegate);
    patterns.add(TreePattern.GENERATOR());
    return Seqs.toScala(patterns);
  }

  private static final class SerialForm implements Serializable {
    private static final long serialVersionUID = 1L;

    private final JavaExpression call;

    SerialForm(JavaExpression call) {
      this.call = call;
    }

    private Object readResolve() {
      return call instanceof BoundMethodCall ? BoundTableCall.of(call) : WrittenTableCall.of(call);
    }
  }
}
