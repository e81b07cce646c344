package io.sparkudf.internal.catalyst.catalog;

import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Registries;
import io.sparkudf.internal.catalyst.compat.Seqs;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.catalog.FunctionExpressionBuilder;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.internal.SharedState;
import scala.runtime.BoxedUnit;

/**
 * Stands in front of the builder that a session's catalog asks for each call of a function that
 * {@code CREATE FUNCTION} has made.
 */
public final class CatalogHook implements FunctionExpressionBuilder {
  /** Makes a call, or leaves it to Spark's own builder. */
  public interface Builder {
    Optional<Expression> build(String name, Class<?> functionClass, List<Expression> arguments);
  }

  private static final Field BUILDER = builderField();
  private static final Method MAKE_EXPRESSION =
      Reflection.method(FunctionExpressionBuilder.class, "makeExpression", 3);
  private static final Method EXTENSIONS = Reflection.method(classicSession(), "extensions", 0);
  private static final Method SHARED_STATE = Reflection.method(classicSession(), "sharedState", 0);

  private static final Set<SparkSessionExtensions> EXTENDED =
      Collections.newSetFromMap(new WeakHashMap<>());

  private final Builder ours;
  private final Object sparks;

  private CatalogHook(Builder ours, Object sparks) {
    this.ours = ours;
    this.sparks = sparks;
  }

  private static Field builderField() {
    Field field =
        Arrays.stream(SessionCatalog.class.getDeclaredFields())
            .filter(each -> each.getType() == FunctionExpressionBuilder.class)
            .findFirst()
            .orElseThrow(() -> new NoSuchFieldError("SessionCatalog.functionExpressionBuilder"));
    field.setAccessible(true);
    return field;
  }

  private static Class<?> classicSession() {
    Class<?> classic = Reflection.optionalClass("org.apache.spark.sql.classic.SparkSession");
    return classic != null ? classic : SparkSession.class;
  }

  /** Serves a session and, unless it alone has the runtime's jar, those that start after it. */
  public static void installFrom(SparkSession spark, Builder builder) {
    install(spark, builder);
    SharedState shared = Reflection.invoke(SHARED_STATE, spark);
    for (ClassLoader loader = shared.jarClassLoader();
        loader != null;
        loader = loader.getParent()) {
      if (loader.equals(CatalogHook.class.getClassLoader())) {
        installInEachSession(Reflection.invoke(EXTENSIONS, spark), builder);
      }
    }
  }

  /** Serves each session that has these extensions and is yet to analyse its first query. */
  public static void installInEachSession(SparkSessionExtensions extensions, Builder builder) {
    synchronized (EXTENDED) {
      if (EXTENDED.add(extensions)) {
        extensions.injectCheckRule(
            spark -> {
              install(spark, builder);
              return plan -> BoxedUnit.UNIT;
            });
      }
    }
  }

  private static void install(SparkSession spark, Builder builder) {
    SessionCatalog catalog = Registries.stateOf(spark).catalog();
    // Two threads that race here add two hooks at worst, and the first of them answers.
    try {
      Object current = BUILDER.get(catalog);
      if (!(current instanceof CatalogHook)) {
        BUILDER.set(catalog, new CatalogHook(builder, current));
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError(BUILDER.toString(), e);
    }
  }

  @Override
  public Expression makeExpression(
      String name, Class<?> type, scala.collection.Seq<Expression> arguments) {
    return ours.build(name, type, Seqs.toJava(arguments))
        .orElseGet(() -> Reflection.invoke(MAKE_EXPRESSION, sparks, name, type, arguments));
  }

  /** Scala 2.13 declares the method above in this way. */
  public Expression makeExpression(
      String name, Class<?> type, scala.collection.immutable.Seq<Expression> arguments) {
    return makeExpression(name, type, (scala.collection.Seq<Expression>) arguments);
  }
}
