package io.sparkudf.internal.catalyst.aggregates;

import io.sparkudf.internal.catalyst.compat.Reflection;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.commons.GeneratorAdapter;
import org.apache.xbean.asm9.commons.Method;

/**
 * Lets an expression that reads no column stand where Spark demands a {@link Literal}. The literal
 * acts as that expression, and is serialised as it. Its value is the expression too, which matches
 * no constant that a rule may look for.
 *
 * <p>Nothing plainer will do: Spark casts a default result to {@code Literal}, and folds a real one
 * before any rule of ours could replace it. javac rejects every subclass of {@code Literal},
 * because of methods that Scala has erased, so this one is written with the ASM library that Spark
 * ships.
 */
final class DeferredLiteral extends ClassLoader {
  private static final List<String> FORWARDED =
      Arrays.asList(
          "eval",
          "doGenCode",
          "nullable",
          "foldable",
          "contextIndependentFoldable",
          "sql",
          "toString");
  private static final Type SELF =
      Type.getObjectType(Type.getInternalName(DeferredLiteral.class) + "Impl");
  private static final Type EXPRESSION = Type.getType(Expression.class);
  private static final String FIELD = "expression";
  private static final Constructor<?> SUBCLASS = define();

  private DeferredLiteral() {
    super(DeferredLiteral.class.getClassLoader());
  }

  static Literal of(Expression expression) {
    return Reflection.invoke(SUBCLASS, null, expression, expression.dataType());
  }

  private static Constructor<?> define() {
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.visit(
        Opcodes.V1_8,
        Opcodes.ACC_PUBLIC,
        SELF.getInternalName(),
        null,
        Type.getInternalName(Literal.class),
        null);
    type.visitField(Opcodes.ACC_PRIVATE, FIELD, EXPRESSION.getDescriptor(), null, null);
    addConstructor(type);
    for (String getter : Arrays.asList("value", "writeReplace")) {
      end(startOnExpression(type, Method.getMethod("Object " + getter + "()")));
    }
    Arrays.stream(Expression.class.getMethods())
        .filter(method -> FORWARDED.contains(method.getName()))
        .map(Method::getMethod)
        .forEach(
            method -> {
              GeneratorAdapter code = startOnExpression(type, method);
              code.loadArgs();
              code.invokeVirtual(EXPRESSION, method);
              end(code);
            });
    byte[] bytes = type.toByteArray();
    return Reflection.constructor(
        new DeferredLiteral().defineClass(null, bytes, 0, bytes.length), 2);
  }

  /** It has the parameters of Spark's own, since Spark copies a node by reflection. */
  private static void addConstructor(ClassWriter type) {
    Method constructor = Method.getMethod(Reflection.constructor(Literal.class, 2));
    GeneratorAdapter code = start(type, constructor);
    code.visitInsn(Opcodes.ACONST_NULL);
    code.loadArg(1);
    code.invokeConstructor(Type.getType(Literal.class), constructor);
    code.loadThis();
    code.loadArg(0);
    code.checkCast(EXPRESSION);
    code.putField(SELF, FIELD, EXPRESSION);
    end(code);
  }

  private static GeneratorAdapter start(ClassWriter type, Method method) {
    GeneratorAdapter code = new GeneratorAdapter(Opcodes.ACC_PUBLIC, method, null, null, type);
    code.loadThis();
    return code;
  }

  private static GeneratorAdapter startOnExpression(ClassWriter type, Method method) {
    GeneratorAdapter code = start(type, method);
    code.getField(SELF, FIELD, EXPRESSION);
    return code;
  }

  private static void end(GeneratorAdapter code) {
    code.returnValue();
    code.endMethod();
  }
}
