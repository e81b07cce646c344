package io.sparkudf.processor.read;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.TypePath;
import org.objectweb.asm.TypeReference;

/**
 * What a class file says and compilers do not pass on: the Eclipse compiler sorts members by name
 * and drops the names of parameters, and javac before 22 hides type annotations.
 */
final class ClassFile extends ClassVisitor {
  record Method(
      String name,
      String descriptor,
      List<String> parameterNames,
      List<TypeAnnotation> parameterAnnotations) {}

  /**
   * {@code depth} counts the steps into arrays and type arguments: 0 marks the parameter's type.
   */
  record TypeAnnotation(int parameter, int depth, boolean inTypeArgument, String simpleName) {}

  private static final int MAJOR_VERSION_OFFSET = 7;

  private final List<String> fields = new ArrayList<>();
  private final List<Method> methods = new ArrayList<>();

  private ClassFile() {
    super(Opcodes.ASM9);
  }

  /**
   * Returns empty if the compiler keeps the file from processors, as Eclipse's IDE does for a jar.
   */
  static Optional<ClassFile> of(TypeElement type, Scope scope) {
    String path = internalName(type, scope) + ".class";
    for (StandardLocation location :
        List.of(StandardLocation.CLASS_PATH, StandardLocation.CLASS_OUTPUT)) {
      try (InputStream file =
          scope.environment().getFiler().getResource(location, "", path).openInputStream()) {
        return Optional.of(read(file.readAllBytes()));
      } catch (IOException | IllegalArgumentException notThere) {
        // Try the next location.
      }
    }
    return Optional.empty();
  }

  /** Returns empty if the method has source, or its class file is out of reach. */
  static Optional<Method> of(ExecutableElement method, Scope scope) {
    TypeElement owner = Members.ownerOf(method);
    return (scope.isCompiled(owner) ? of(owner, scope) : Optional.<ClassFile>empty())
        .stream()
            .flatMap(file -> file.methods.stream())
            .filter(each -> method.getSimpleName().contentEquals(each.name()))
            .filter(each -> each.descriptor().startsWith(parametersOf(method, scope)))
            .findFirst();
  }

  private static ClassFile read(byte[] bytes) {
    // ASM refuses the version of a JDK newer than itself, though what we read keeps its format.
    bytes[MAJOR_VERSION_OFFSET] = Opcodes.V17;
    ClassFile file = new ClassFile();
    new ClassReader(bytes).accept(file, ClassReader.SKIP_FRAMES);
    return file;
  }

  /** Returns the start of a method's descriptor. */
  static String parametersOf(ExecutableElement method, Scope scope) {
    return method.getParameters().stream()
        .map(parameter -> descriptor(scope.types().erasure(parameter.asType()), scope))
        .collect(joining("", "(", ")"));
  }

  private static String descriptor(TypeMirror erased, Scope scope) {
    return switch (erased.getKind()) {
      case BOOLEAN -> "Z";
      case LONG -> "J";
      case ARRAY -> "[" + descriptor(((ArrayType) erased).getComponentType(), scope);
      case DECLARED ->
          "L" + internalName((TypeElement) scope.types().asElement(erased), scope) + ";";
      default -> erased.getKind().name().substring(0, 1);
    };
  }

  private static String internalName(TypeElement type, Scope scope) {
    return scope.elements().getBinaryName(type).toString().replace('.', '/');
  }

  /**
   * Returns the names of the fields and then of the methods without parameters, as in the source.
   */
  List<String> declarationOrder() {
    List<String> names = new ArrayList<>(fields);
    methods.stream()
        .filter(method -> method.descriptor().startsWith("()"))
        .map(Method::name)
        .forEach(names::add);
    return names;
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      @Nullable Object value) {
    fields.add(name);
    return null;
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    return new MethodReader(access, name, descriptor);
  }

  private final class MethodReader extends MethodVisitor {
    private final int firstSlot;
    private final String name;
    private final String descriptor;
    private final List<String> parameters = new ArrayList<>();
    private final SortedMap<Integer, String> locals = new TreeMap<>();
    private final List<TypeAnnotation> annotations = new ArrayList<>();

    MethodReader(int access, String name, String descriptor) {
      super(Opcodes.ASM9);
      this.firstSlot = (access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
      this.name = name;
      this.descriptor = descriptor;
    }

    /** These are kept by {@code -parameters}. */
    @Override
    public void visitParameter(@Nullable String parameter, int access) {
      if (parameter != null) {
        parameters.add(parameter);
      }
    }

    /** These are kept by {@code -g}, and the first of them are the parameters. */
    @Override
    public void visitLocalVariable(
        String local, String type, @Nullable String signature, Label start, Label end, int slot) {
      locals.putIfAbsent(slot, local);
    }

    @Override
    public @Nullable AnnotationVisitor visitTypeAnnotation(
        int target, @Nullable TypePath path, String type, boolean visible) {
      TypeReference reference = new TypeReference(target);
      if (reference.getSort() == TypeReference.METHOD_FORMAL_PARAMETER) {
        int depth = 0;
        boolean inTypeArgument = false;
        for (int i = 0; path != null && i < path.getLength(); i++) {
          int step = path.getStep(i);
          depth += step == TypePath.ARRAY_ELEMENT || step == TypePath.TYPE_ARGUMENT ? 1 : 0;
          inTypeArgument |= step == TypePath.TYPE_ARGUMENT;
        }
        String simpleName = Type.getType(type).getClassName().replaceAll(".*[.$]", "");
        annotations.add(
            new TypeAnnotation(
                reference.getFormalParameterIndex(), depth, inTypeArgument, simpleName));
      }
      return null;
    }

    @Override
    public void visitEnd() {
      int count = Type.getArgumentCount(descriptor);
      List<String> names =
          parameters.size() == count
              ? parameters
              : locals.tailMap(firstSlot).values().stream().limit(count).toList();
      methods.add(new Method(name, descriptor, names, annotations));
    }
  }
}
