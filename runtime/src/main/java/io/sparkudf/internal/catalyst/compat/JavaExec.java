package io.sparkudf.internal.catalyst.compat;

import java.util.Collections;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnaryExecNode;
import org.jspecify.annotations.Nullable;
import scala.Function2;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.reflect.ClassTag$;

/**
 * What Scala's compiler writes for a physical operator that is a case class with one child. Spark
 * copies an operator by reflection, so a subclass needs a public constructor of its {@link
 * #elements}.
 */
public abstract class JavaExec extends SparkPlan implements UnaryExecNode {
  private static final long serialVersionUID = 1L;

  protected final SparkPlan child;

  protected JavaExec(SparkPlan child) {
    this.child = child;
  }

  /** The constructor's arguments. Spark looks for expressions in those that are Scala sequences. */
  protected abstract List<Object> elements();

  protected abstract SparkPlan withChild(SparkPlan newChild);

  @Override
  public final SparkPlan child() {
    return child;
  }

  @Override
  public final SparkPlan withNewChildInternal(SparkPlan newChild) {
    return withChild(newChild);
  }

  /** Runs the child, and gives a function the index and the rows of each partition. */
  protected final RDD<InternalRow> mapPartitions(
      Function2<Object, Iterator<InternalRow>, Iterator<InternalRow>> function) {
    return child
        .execute()
        .mapPartitionsWithIndex(
            function, false, ClassTag$.MODULE$.<InternalRow>apply(InternalRow.class));
  }

  // With immutable.Seq as the return type, javac emits both Scala versions' signatures.
  @Override
  public final scala.collection.immutable.Seq<SparkPlan> children() {
    return Seqs.toScala(Collections.singletonList(child));
  }

  @Override
  public final SparkPlan withNewChildrenInternal(scala.collection.IndexedSeq<SparkPlan> children) {
    return withChild(Seqs.<SparkPlan>toJava(children).get(0));
  }

  /** Scala 2.13 calls this in place of the method above. */
  public final TreeNode<SparkPlan> withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<SparkPlan> children) {
    return withChild(Seqs.<SparkPlan>toJava(children).get(0));
  }

  @Override
  public final int productArity() {
    return elements().size();
  }

  @Override
  public final Object productElement(int index) {
    return elements().get(index);
  }

  @Override
  public final Iterator<Object> productIterator() {
    return Seqs.iterator(elements());
  }

  @Override
  public final scala.collection.immutable.List<Tuple2<String, org.json4s.JsonAST.JValue>>
      jsonFields() {
    return Seqs.toScala(Collections.emptyList());
  }

  @Override
  public final boolean canEqual(Object other) {
    return other.getClass() == getClass();
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof JavaExec
        && canEqual(other)
        && elements().equals(((JavaExec) other).elements());
  }

  @Override
  public final int hashCode() {
    return elements().hashCode();
  }
}
