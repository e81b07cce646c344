package io.sparkudf.internal.catalyst.compat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.types.DataType;
import scala.Function1;

/** The small things that our code for Spark's compiler is made of. */
public final class Code {
  private static final Constructor<?> BLOCK = Reflection.constructor(CodeBlock.class, 2);
  private static final Method SPLIT =
      Reflection.method(CodegenContext.class, "splitExpressionsWithCurrentInputs", 6);

  private Code() {}

  public static String format(String template, Object... parts) {
    return String.format(Locale.ROOT, template, parts);
  }

  public static Block block(String code) {
    return Reflection.invoke(
        BLOCK, null, Seqs.toScala(Collections.singletonList(code)), Seqs.empty());
  }

  /** Code for the value of a type that is in a variable of the class {@code Object}. */
  public static String unboxed(String variable, DataType type) {
    String cast = format("(%s) %s", CodeGenerator.boxedType(type), variable);
    return CodeGenerator.isPrimitiveType(type)
        ? format("(%s).%sValue()", cast, CodeGenerator.javaType(type))
        : cast;
  }

  /** Adds a field to the generated class, and gives its name. */
  public static String field(CodegenContext context, Class<?> type, String initialValue) {
    return context.addMutableState(
        type.getCanonicalName(), "udfState", name -> name + " = " + initialValue + ";", true, true);
  }

  /**
   * Adds a method that calls a function's body, from the text after its name, and gives that name.
   * It is named for its content, so that a thousand calls of one function warm up one method.
   */
  public static String method(
      CodegenContext context, Class<?> body, String returnType, String text) {
    byte[] content = (body.getName() + text).getBytes(UTF_8);
    String name = "udf_" + UUID.nameUUIDFromBytes(content).toString().replace("-", "");
    return context.addNewFunction(name, format("private %s %s%s", returnType, name, text), false);
  }

  /** The statements, moved into methods where they are long and Spark can do so. */
  public static String split(CodegenContext context, List<String> statements) {
    Function1<Object, Object> asItIs = body -> body;
    Function1<Object, Object> callAll =
        calls -> String.join(";\n", Seqs.<String>toJava(calls)) + ";\n";
    return Reflection.invoke(
        SPLIT,
        context,
        Seqs.toScala(statements),
        "udfArguments",
        Seqs.empty(),
        "void",
        asItIs,
        callAll);
  }

  /**
   * Whether generated code may name our classes. Spark compiles it with the thread's context class
   * loader, which lacks the user's jars in a pool that was started without them.
   */
  public static boolean canNameOurClasses() {
    try {
      return Class.forName(
              Code.class.getName(),
              false,
              org.apache.spark.util.Utils.getContextOrSparkClassLoader())
          == Code.class;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
