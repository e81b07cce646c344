package io.sparkudf.internal.catalyst.compat;

import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.commons.GeneratorAdapter;
import org.apache.xbean.asm9.commons.Method;

/**
 * Writes, at run time, a subclass that javac cannot: one whose signatures name a type that only one
 * Scala has, or whose parent has methods that Scala has erased. Its methods only pass calls on, and
 * take their signatures from the running Spark, whose ASM library writes them.
 *
 * <p>The class exists only in this JVM, so it needs a {@code writeReplace} to be serialised.
 */
public final class Subclass {
  private static final Type EXPRESSION = Type.getType(Expression.class);
  private static final String DELEGATE = "delegate";

  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
  private final Class<?> parent;
  private final Type self;
  private final Method constructor;
  private boolean hasDelegate;

  /** It gets the parameters of the parent's constructor, since Spark copies a node by those. */
  public Subclass(Class<?> namesake, Constructor<?> parentConstructor) {
    parent = parentConstructor.getDeclaringClass();
    self = Type.getObjectType(Type.getInternalName(namesake) + "Impl");
    constructor = Method.getMethod(parentConstructor);
    writer.visit(
        Opcodes.V1_8,
        Opcodes.ACC_PUBLIC,
        self.getInternalName(),
        null,
        Type.getInternalName(parent),
        null);
  }

  /** Implements each inherited method of a name by the parent's method of another. */
  public Subclass implement(String name, String by) {
    Method target = methods(parent, by).findFirst().orElseThrow(() -> new NoSuchMethodError(by));
    methods(parent, name)
        .forEach(method -> add(method, code -> call(Type.getType(parent), target, code)));
    return this;
  }

  /**
   * Makes the constructor's first argument a delegate, for which the parent gets null, and passes
   * it the calls of those of these methods that an {@link Expression} has.
   */
  public Subclass delegate(String... names) {
    hasDelegate = true;
    Arrays.stream(names)
        .flatMap(name -> methods(Expression.class, name))
        .forEach(
            method ->
                add(
                    method,
                    code -> {
                      code.getField(self, DELEGATE, EXPRESSION);
                      call(EXPRESSION, method, code);
                    }));
    return this;
  }

  /** Adds a method without parameters that gives the delegate as an {@code Object}. */
  public Subclass giveDelegate(String name) {
    add(
        Method.getMethod("Object " + name + "()"),
        code -> code.getField(self, DELEGATE, EXPRESSION));
    return this;
  }

  /** Loads the class, and gives its constructor. */
  public Constructor<?> load() {
    add(constructor, this::construct);
    return new Loader().define(writer.toByteArray()).getConstructors()[0];
  }

  private void construct(GeneratorAdapter code) {
    if (hasDelegate) {
      writer.visitField(Opcodes.ACC_PRIVATE, DELEGATE, EXPRESSION.getDescriptor(), null, null);
      code.loadThis();
      code.loadArg(0);
      code.checkCast(EXPRESSION);
      code.putField(self, DELEGATE, EXPRESSION);
      code.visitInsn(Opcodes.ACONST_NULL);
      code.storeArg(0);
    }
    code.loadArgs();
    code.invokeConstructor(Type.getType(parent), constructor);
  }

  /** The body starts with {@code this} on the stack, and leaves its result there. */
  private void add(Method method, Consumer<GeneratorAdapter> body) {
    GeneratorAdapter code = new GeneratorAdapter(Opcodes.ACC_PUBLIC, method, null, null, writer);
    code.loadThis();
    body.accept(code);
    code.returnValue();
    code.endMethod();
  }

  private static void call(Type owner, Method method, GeneratorAdapter code) {
    code.loadArgs();
    code.invokeVirtual(owner, method);
  }

  private static Stream<Method> methods(Class<?> type, String name) {
    return Arrays.stream(type.getMethods())
        .filter(method -> method.getName().equals(name))
        .map(Method::getMethod)
        .distinct();
  }

  private static final class Loader extends ClassLoader {
    Loader() {
      super(Subclass.class.getClassLoader());
    }

    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }
  }
}
