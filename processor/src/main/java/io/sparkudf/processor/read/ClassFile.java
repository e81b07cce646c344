package io.sparkudf.processor.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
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

/**
 * What a class file says and compilers do not pass on: the Eclipse compiler sorts members by name
 * and drops the names of parameters, and javac before 22 hides type annotations. The format is in
 * chapter 4 of the JVM specification.
 */
final class ClassFile {
  /** A field or a method, in the order of the source. */
  record Member(
      String name,
      String descriptor,
      List<String> parameterNames,
      List<TypeAnnotation> parameterAnnotations) {}

  /**
   * {@code depth} counts the steps into arrays and type arguments: 0 marks the parameter's type.
   */
  record TypeAnnotation(int parameter, int depth, boolean inTypeArgument, String simpleName) {}

  private static final int FORMAL_PARAMETER = 0x16;

  private final DataInputStream in;
  private final String[] texts;
  private final List<Member> fields;
  private final List<Member> methods;

  private ClassFile(DataInputStream in) throws IOException {
    this.in = in;
    in.skipBytes(8);
    texts = new String[in.readUnsignedShort()];
    readConstants();
    in.skipBytes(6);
    in.skipBytes(2 * in.readUnsignedShort());
    fields = readMembers();
    methods = readMembers();
  }

  /** Empty if the compiler keeps the file from processors, as Eclipse's IDE does for a jar. */
  static Optional<ClassFile> of(TypeElement type, Scope scope) {
    String path = internalName(type, scope) + ".class";
    for (StandardLocation location :
        List.of(StandardLocation.CLASS_PATH, StandardLocation.CLASS_OUTPUT)) {
      try (InputStream file =
          scope.environment().getFiler().getResource(location, "", path).openInputStream()) {
        return Optional.of(
            new ClassFile(new DataInputStream(new ByteArrayInputStream(file.readAllBytes()))));
      } catch (IOException | IllegalArgumentException notThere) {
        // Try the next location.
      }
    }
    return Optional.empty();
  }

  /** Empty if the method has source, or its class file is out of reach. */
  static Optional<Member> of(ExecutableElement method, Scope scope) {

    TypeElement owner = (TypeElement) requireNonNull(method.getEnclosingElement());
    return (scope.isCompiled(owner) ? of(owner, scope) : Optional.<ClassFile>empty())
        .stream()
            .flatMap(file -> file.methods.stream())
            .filter(member -> method.getSimpleName().contentEquals(member.name()))
            .filter(member -> member.descriptor().startsWith(parametersOf(method, scope)))
            .findFirst();
  }

  /** The start of a method's descriptor. */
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

  List<Member> fields() {
    return fields;
  }

  List<Member> methods() {
    return methods;
  }

  private void readConstants() throws IOException {
    int index = 1;
    while (index < texts.length) {
      int tag = in.readUnsignedByte();
      switch (tag) {
        case 1 -> texts[index] = in.readUTF();
        case 7, 8, 16, 19, 20 -> in.skipBytes(2);
        case 15 -> in.skipBytes(3);
        case 3, 4, 9, 10, 11, 12, 17, 18 -> in.skipBytes(4);
        case 5, 6 -> in.skipBytes(8);
        default -> throw new IOException("Unknown constant " + tag);
      }
      // A long or a double takes two entries.
      index += tag == 5 || tag == 6 ? 2 : 1;
    }
  }

  private List<Member> readMembers() throws IOException {
    List<Member> members = new ArrayList<>();
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      int receivers = Modifier.isStatic(in.readUnsignedShort()) ? 0 : 1;
      String name = text();
      String descriptor = text();
      List<TypeAnnotation> annotations = new ArrayList<>();
      List<String> names = List.of();
      for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
        String attribute = text();
        int length = in.readInt();
        switch (attribute) {
          case "RuntimeVisibleTypeAnnotations", "RuntimeInvisibleTypeAnnotations" ->
              readTypeAnnotations(annotations);
          case "MethodParameters" -> names = longer(names, readParameters());
          case "Code" -> names = longer(names, readFirstLocals(receivers));
          default -> in.skipBytes(length);
        }
      }
      members.add(new Member(name, descriptor, names, List.copyOf(annotations)));
    }
    return List.copyOf(members);
  }

  private static List<String> longer(List<String> one, List<String> other) {
    return one.size() >= other.size() ? one : other;
  }

  /** What {@code -parameters} keeps. */
  private List<String> readParameters() throws IOException {
    List<String> names = new ArrayList<>();
    for (int left = in.readUnsignedByte(); left > 0; left--) {
      names.add(text());
      in.skipBytes(2);
    }
    return names.contains(null) ? List.of() : names;
  }

  /** What {@code -g} keeps: the variables that are live from the start are the parameters. */
  private List<String> readFirstLocals(int receivers) throws IOException {
    in.skipBytes(4);
    in.skipBytes(in.readInt());
    in.skipBytes(8 * in.readUnsignedShort());
    SortedMap<Integer, String> bySlot = new TreeMap<>();
    for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
      boolean wanted = text().equals("LocalVariableTable");
      int length = in.readInt();
      if (!wanted) {
        in.skipBytes(length);
        continue;
      }
      for (int left = in.readUnsignedShort(); left > 0; left--) {
        int start = in.readUnsignedShort();
        in.skipBytes(2);
        String name = text();
        in.skipBytes(2);
        int slot = in.readUnsignedShort();
        if (start == 0) {
          bySlot.put(slot, name);
        }
      }
    }
    return List.copyOf(bySlot.tailMap(receivers).values());
  }

  private void readTypeAnnotations(List<TypeAnnotation> found) throws IOException {
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      int target = in.readUnsignedByte();
      int parameter = target == FORMAL_PARAMETER ? in.readUnsignedByte() : -1;
      in.skipBytes(
          switch (target) {
            case 0x01 -> 1; // a type parameter
            case 0x12, 0x17 -> 2; // its bound; a thrown type
            default -> 0;
          });
      int depth = 0;
      boolean inTypeArgument = false;
      for (int steps = in.readUnsignedByte(); steps > 0; steps--) {
        int step = in.readUnsignedShort() >> 8;
        depth += step == 0 || step == 3 ? 1 : 0; // an array; a type argument
        inTypeArgument |= step > 1;
      }
      String simpleName = text().replaceAll(".*[/$]|^L|;", "");
      skipValues();
      if (parameter >= 0) {
        found.add(new TypeAnnotation(parameter, depth, inTypeArgument, simpleName));
      }
    }
  }

  private void skipValues() throws IOException {
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      in.skipBytes(2);
      skipValue();
    }
  }

  private void skipValue() throws IOException {
    switch (in.readUnsignedByte()) {
      case 'e' -> in.skipBytes(4);
      case '@' -> {
        in.skipBytes(2);
        skipValues();
      }
      case '[' -> {
        for (int left = in.readUnsignedShort(); left > 0; left--) {
          skipValue();
        }
      }
      default -> in.skipBytes(2);
    }
  }

  private String text() throws IOException {
    return texts[in.readUnsignedShort()];
  }
}
