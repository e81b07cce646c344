package io.sparkudf.processor.read;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Detail;
import io.sparkudf.processor.model.Family;
import io.sparkudf.processor.model.Form;
import io.sparkudf.processor.model.Limits;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.SqlType;
import io.sparkudf.processor.model.Struct;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds the SQL type of Java types, either of arguments or of results. */
final class TypeReader {
  /** The direction in which a type is read, and the precision and scale that hold there, if any. */
  private record Place(Direction direction, Detail.@Nullable Decimal decimal) {
    boolean isArgument() {
      return direction == Direction.FROM_SQL;
    }
  }

  private static final int MAX_TYPE_PARTS = 500;

  private final Scope scope;
  private final Direction direction;
  private final boolean isForFormat1;
  private StructCache structs = new StructCache();
  private TypeVariables variables = TypeVariables.NONE;
  private final Deque<TypeName> adapting = new ArrayDeque<>();
  private @Nullable Adapters adapters;
  private @Nullable UserDefinedTypes userDefinedTypes;

  TypeReader(Scope scope, Direction direction) {
    this(scope, direction, false);
  }

  private TypeReader(Scope scope, Direction direction, boolean isForFormat1) {
    this.scope = scope;
    this.direction = direction;
    this.isForFormat1 = isForFormat1;
  }

  /** State in that format was written for classes that may be sealed, or have twin factories. */
  static TypeReader forFormat1(Scope scope) {
    return new TypeReader(scope, Direction.FROM_SQL, true);
  }

  boolean isForFormat1() {
    return isForFormat1;
  }

  /** Says which type variables the types that follow may have. */
  void declare(TypeVariables ofTheFunction) {
    if (variables != ofTheFunction) {
      // Another function's variable of the same name may have another bound.
      structs = new StructCache();
    }
    variables = ofTheFunction;
  }

  /** Any of {@code annotated} may have a {@code @SqlDecimal} for it. Throws {@link Unusable}. */
  SqlType read(TypeMirror type, List<? extends Element> annotated) {
    return readMember(type, annotated, direction);
  }

  /** Returns null if the type has no SQL type, where that is no mistake. */
  @Nullable SqlType readIfUsable(TypeMirror type) {
    try {
      return read(type, List.of());
    } catch (Unusable unusable) {
      return null;
    }
  }

  /** Reads as {@link #read(TypeMirror, List)} does, in either direction. */
  SqlType readMember(TypeMirror type, List<? extends Element> annotated, Direction way) {
    // A generic record that contains itself can double its type at each level.
    if (TypeMirrors.partsOf(type).limit(MAX_TYPE_PARTS).count() == MAX_TYPE_PARTS) {
      throw Unusable.tooLarge();
    }
    Element decimalOn =
        annotated.stream()
            .filter(e -> Annotations.has(e, Names.SQL_DECIMAL))
            .findFirst()
            .orElse(null);
    SqlType read = read(type, new Place(way, decimalOn == null ? null : decimal(decimalOn)));
    if (read.depth() > Limits.NESTING || read.fieldCount() > Limits.FIELDS_IN_A_TYPE) {
      throw Unusable.tooLarge();
    }
    if (decimalOn != null && !hasOwnDecimal(read)) {
      throw Unusable.on(decimalOn, Message.MISPLACED_DECIMAL, read.javaType());
    }
    return read;
  }

  private Detail.Decimal decimal(Element annotated) {
    AnnotationValues values = scope.valuesOf(annotated, Names.SQL_DECIMAL).orElseThrow();
    int precision = values.get("precision", Integer.class);
    int scale = values.get("scale", Integer.class);
    if (precision < 1 || precision > Limits.DECIMAL_DIGITS || scale < 0 || scale > precision) {
      throw Unusable.on(annotated, Message.BAD_DECIMAL, precision, scale);
    }
    return new Detail.Decimal(precision, scale);
  }

  private static boolean hasOwnDecimal(SqlType type) {
    return type.family() == Family.DECIMAL
        || type.parts().stream().anyMatch(TypeReader::hasOwnDecimal);
  }

  private SqlType read(TypeMirror written, Place place) {
    TypeMirror type = TypeMirrors.bound(written, place.isArgument());
    SqlType variable = type.getKind() == TypeKind.TYPEVAR ? variables.find(type) : null;
    if (variable != null) {
      return variable;
    }
    if (type.getKind() == TypeKind.TYPEVAR || type.getKind() == TypeKind.WILDCARD) {
      throw Unusable.because(Message.TYPE_VARIABLE, type.toString());
    }
    Adapters.Match adapter = adapters().find(exact(type, place), place.direction());
    return adapter == null ? readPlain(type, place) : readAdapted(type, adapter, place);
  }

  /**
   * The adapters are found only when a type is read, since finding them may have to wait for a
   * class.
   */
  private Adapters adapters() {
    if (adapters == null) {
      adapters = new Adapters(scope);
    }
    return adapters;
  }

  private UserDefinedTypes userDefinedTypes() {
    if (userDefinedTypes == null) {
      userDefinedTypes = new UserDefinedTypes(adapters(), scope);
    }
    return userDefinedTypes;
  }

  private TypeMirror exact(TypeMirror type, Place place) {
    return type.getKind() == TypeKind.DECLARED
        ? scope.withBounds((DeclaredType) type, place.isArgument())
        : type;
  }

  private SqlType readAdapted(TypeMirror type, Adapters.Match adapter, Place place) {
    TypeName name = TypeName.get(type);
    for (TypeMirror side : List.of(type, adapter.ownSide())) {
      scope.requireNameable(side);
      TypeMirrors.partsOf(side)
          .filter(part -> part.getKind() == TypeKind.TYPEVAR)
          .forEach(variable -> read(variable, place));
    }
    if (adapting.contains(name)) {
      throw Unusable.because(Message.ADAPTER_CYCLE, name, adapter.declared().toString());
    }
    if (adapting.size() == Limits.NESTING) {
      throw Unusable.tooLarge();
    }
    adapting.push(name);
    try {
      // A precision on the property or the function is nearer than the adapter's own.
      SqlType sqlSide =
          place.decimal() != null
              ? read(adapter.sqlSide(), place)
              : readMember(
                  adapter.sqlSide(), List.of(adapter.declared().annotated()), place.direction());
      CodeBlock reverseCall =
          place.isArgument()
              ? adapters().reverseOf(adapter).map(reverse -> reverse.call(name)).orElse(null)
              : null;
      return SqlType.container(name, sqlSide.family(), Form.ADAPTED, sqlSide)
          .with(new Detail.Adapter(adapter.call(name), reverseCall));
    } finally {
      adapting.pop();
    }
  }

  private SqlType readPlain(TypeMirror type, Place place) {
    SqlType userDefined = userDefinedTypes().find(type);
    if (userDefined != null) {
      scope.requireNameable(type);
      return userDefined;
    }
    TypeName name = TypeName.get(type);
    SqlType listed = TypeTable.find(name);
    if (listed != null) {
      if (listed.family() == Family.ANY_STRUCT && !place.isArgument()) {
        throw Unusable.because(Message.ROW_RESULT);
      }
      if ((listed.family() == Family.NUMBER || listed.family() == Family.ANY)
          && !place.isArgument()) {
        throw unsupported(name);
      }
      return listed.family() == Family.DECIMAL && place.decimal() != null
          ? listed.with(place.decimal())
          : listed;
    }
    if (type instanceof ArrayType array) {
      SqlType element = read(array.getComponentType(), place);
      return SqlType.container(name, Family.ARRAY, Form.ARRAY, element);
    }
    if (type instanceof DeclaredType declared) {
      return readDeclared(declared, name, place);
    }
    throw unsupported(name);
  }

  private SqlType readDeclared(DeclaredType type, TypeName name, Place place) {
    TypeElement element = (TypeElement) type.asElement();
    String className = element.getQualifiedName().toString();
    if (!scope.canSee(element)) {
      throw Unusable.because(Message.INACCESSIBLE_TYPE, scope.packageName(), className);
    }

    if (element.getKind() == ElementKind.ENUM) {
      refuseOneWayAdapter(type, place);
      return SqlType.leaf(name, Family.STRING, Form.SCALAR);
    }
    if (name.equals(Names.VECTOR)) {
      return UserDefinedTypes.VECTOR;
    }
    SqlType container = Containers.read(type, place.direction(), scope, part -> read(part, place));
    if (container != null) {
      return container;
    }
    refuseOneWayAdapter(type, place);
    if (!StructReader.canRead(element, scope)) {
      if (!StructReader.isPlatform(element) && Containers.isOne(type, scope)) {
        throw Unusable.because(
            Message.UNSUPPORTED_TYPE,
            name,
            "An argument can have only the JDK's collections. Use List, Set or Map, or write a"
                + " @FromSql adapter");
      }
      throw unsupported(name);
    }
    if (TypeMirrors.isRaw(type)) {
      throw Unusable.because(Message.RAW_TYPE, className);
    }
    return SqlType.of(
        name, readStruct(scope.withBounds(type, place.isArgument()), place.direction()));
  }

  /** With an adapter for only one direction, a function could not take what another returns. */
  private void refuseOneWayAdapter(DeclaredType type, Place place) {
    Direction other = place.direction().opposite();
    if (adapters().has(exact(type, place), other)) {
      throw Unusable.because(
          Message.ONE_WAY_ADAPTER,
          TypeName.get(type),
          other.spelling(),
          place.direction().spelling());
    }
  }

  private static Unusable unsupported(TypeName name) {
    return Unusable.because(Message.UNSUPPORTED_TYPE, name, TypeAdvice.forType(name));
  }

  private Struct readStruct(DeclaredType type, Direction way) {
    TypeElement element = (TypeElement) type.asElement();
    adapters().requireInScope(element);
    try {
      ClassAssumptions.Collected<Struct> struct =
          structs.get(
              TypeName.get(type),
              way,
              () ->
                  scope.assumptions().collect(() -> new StructReader(type, scope, this).read(way)));
      scope.assumptions().addAll(struct.assumptions());
      return struct.value();
    } catch (Unusable unusable) {
      throw scope.isCompiled(element) ? unusable.inLibrary(element, way) : unusable;
    }
  }
}
