package io.sparkudf.internal.direct;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.plans.QueryPlan;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.internal.SessionState;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;

/**
 * The members of Spark whose signatures differ between the versions that we serve, mostly by the
 * package of Scala's {@code Seq}. Each is looked up once.
 */
final class Reflected {
  private static final Constructor<?> CODE_BLOCK = constructor(CodeBlock.class, 2);
  private static final Constructor<?> PROJECT = constructor(Project.class, 2);
  private static final Constructor<?> ALIAS = constructor(Alias.class, 6);
  private static final Method CHILDREN = method(TreeNode.class, "children", 0);
  private static final Method OUTPUT = method(QueryPlan.class, "output", 0);
  private static final Method EXPRESSIONS = method(QueryPlan.class, "expressions", 0);
  private static final Method KEYS = method(Aggregate.class, "groupingExpressions", 0);
  private static final Method SPLIT =
      method(CodegenContext.class, "splitExpressionsWithCurrentInputs", 6);
  private static final Method LIST_FUNCTIONS = method(FunctionRegistry.class, "listFunction", 0);
  private static final Method SESSION_STATE = method(SparkSession.class, "sessionState", 0);
  private static final Method RULES = method(ExperimentalMethods.class, "extraOptimizations", 0);
  private static final Method SET_RULES =
      method(ExperimentalMethods.class, "extraOptimizations_$eq", 1);

  /** Spark 4 moved the way between columns and expressions out of {@code Column}. */
  private static final @Nullable Class<?> COLUMNS = columnsOfSpark4();

  private static final Method TO_EXPRESSION =
      COLUMNS == null ? method(Column.class, "expr", 0) : method(COLUMNS, "expression", 1);
  private static final Executable TO_COLUMN =
      COLUMNS == null
          ? only(
              Column.class.getConstructors(),
              "Column",
              c -> c.getParameterTypes()[0] == Expression.class)
          : method(COLUMNS, "column", 1);

  private Reflected() {}

  static Block block(String code) {
    return (Block) invoke(CODE_BLOCK, null, Seqs.toScala(Collections.singletonList(code)), empty());
  }

  static LogicalPlan project(List<? extends Expression> columns, LogicalPlan child) {
    return (LogicalPlan) invoke(PROJECT, null, Seqs.toScala(columns), child);
  }

  static Alias alias(Expression child, String name) {
    return (Alias)
        invoke(
            ALIAS,
            null,
            child,
            name,
            NamedExpression.newExprId(),
            empty(),
            Option.empty(),
            empty());
  }

  static <T extends TreeNode<T>> List<T> children(T node) {
    return Seqs.toJava(invoke(CHILDREN, node));
  }

  static List<Attribute> output(LogicalPlan plan) {
    return Seqs.toJava(invoke(OUTPUT, plan));
  }

  static List<Expression> keys(Aggregate aggregate) {
    return Seqs.toJava(invoke(KEYS, aggregate));
  }

  static List<Expression> expressions(LogicalPlan plan) {
    return Seqs.toJava(invoke(EXPRESSIONS, plan));
  }

  /** The statements, moved into methods where they are long and Spark can do so. */
  static String split(CodegenContext context, List<String> statements) {
    Function1<Object, Object> asItIs = body -> body;
    Function1<Object, Object> callAll =
        calls -> String.join(";\n", Seqs.<String>toJava(calls)) + ";\n";
    return (String)
        invoke(
            SPLIT, context, Seqs.toScala(statements), "udfPack", empty(), "void", asItIs, callAll);
  }

  static List<FunctionIdentifier> functionsIn(FunctionRegistry registry) {
    return Seqs.toJava(invoke(LIST_FUNCTIONS, registry));
  }

  static FunctionRegistry registryOf(SparkSession spark) {
    return ((SessionState) invoke(SESSION_STATE, spark)).functionRegistry();
  }

  static List<Object> rules(ExperimentalMethods methods) {
    return Seqs.toJava(invoke(RULES, methods));
  }

  static void setRules(ExperimentalMethods methods, List<Object> rules) {
    invoke(SET_RULES, methods, Seqs.toScala(rules));
  }

  static Expression expression(Column column) {
    return (Expression)
        (COLUMNS == null ? invoke(TO_EXPRESSION, column) : invoke(TO_EXPRESSION, null, column));
  }

  static Column column(Expression expression) {
    return (Column) invoke(TO_COLUMN, null, expression);
  }

  private static Object empty() {
    return Seqs.toScala(Collections.emptyList());
  }

  private static @Nullable Class<?> columnsOfSpark4() {
    try {
      return Class.forName("org.apache.spark.sql.classic.ExpressionUtils");
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  private static Constructor<?> constructor(Class<?> type, int arity) {
    return only(type.getConstructors(), type.getName(), c -> c.getParameterCount() == arity);
  }

  private static Method method(Class<?> type, String name, int arity) {
    return only(
        type.getMethods(),
        type.getName() + "." + name,
        m -> m.getName().equals(name) && m.getParameterCount() == arity);
  }

  private static <T extends Executable> T only(T[] members, String name, Predicate<T> wanted) {
    return Arrays.stream(members)
        .filter(wanted)
        .findFirst()
        .orElseThrow(() -> new NoSuchMethodError(name));
  }

  private static Object invoke(Executable member, @Nullable Object target, Object... arguments) {
    try {
      return member instanceof Method
          ? ((Method) member).invoke(target, arguments)
          : ((Constructor<?>) member).newInstance(arguments);
    } catch (InvocationTargetException e) {
      Platform.throwException(e.getCause());
      throw new AssertionError(e);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(member.toString(), e);
    }
  }
}
