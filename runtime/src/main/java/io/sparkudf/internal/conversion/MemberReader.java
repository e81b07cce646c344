package io.sparkudf.internal.conversion;

import static java.util.Objects.requireNonNull;

import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads one member of a container into Java, without a box if it is a primitive. */
public final class MemberReader {
  private final Member member;
  private final Source source;
  private final Settings settings;
  private final String step;
  private final Reader reader;
  private final @Nullable Object whenNull;
  private final @Nullable Primitive kind;
  private final @Nullable Primitive sourceKind;
  private final boolean acceptsNull;
  private final boolean isString;

  /** The kind of a primitive or a box, whose own box needs no conversion. */
  private final @Nullable Primitive ownBox;

  /** A failure's path will start with the prefix and the member's name. */
  public MemberReader(Member member, Source source, Settings settings, String prefix) {
    this.member = member;
    this.source = source;
    this.settings = settings;
    this.step = prefix + member.name();
    this.reader = member.conversion().reader(source, settings);
    this.whenNull = member.conversion().whenNull();
    this.kind = member.conversion().primitive();
    this.sourceKind = source.primitive();
    this.acceptsNull = member.acceptsNull();
    this.isString = member.isString();
    this.ownBox =
        member.conversion() instanceof PrimitiveConversion
            ? Primitive.ofType(member.conversion().sqlType())
            : null;
  }

  /** As {@link Reader#read}. */
  public @Nullable Object read(Object sqlValue) throws Throwable {
    if (isString
        ? sqlValue instanceof String
        : ownBox != null && ownBox == Primitive.ofBox(sqlValue)) {
      return sqlValue;
    }
    try {
      return reader.read(sqlValue);
    } catch (ConversionException e) {
      throw e.within(step);
    }
  }

  /** A primitive member's bits, from those of its source's primitive. */
  public long convertBits(long bits) {
    try {
      return ((PrimitiveConversion) member.conversion()).convert(requireNonNull(sourceKind), bits);
    } catch (ConversionException e) {
      throw e.within(step);
    }
  }

  /** A primitive member's bits, from any SQL value. */
  public long readBits(Object sqlValue) throws Throwable {
    return requireNonNull(kind).bits(requireNonNull(read(sqlValue)));
  }

  /** A primitive member's bits, from a place in a container that is not NULL. */
  long readBits(Object container, int index) throws Throwable {
    if (sourceKind == null) {
      return readBits(source.get(container, index));
    }
    long bits = source.getBits(container, index);
    return sourceKind == kind ? bits : convertBits(bits);
  }

  /** Stores a reference member, unless it is or holds a NULL that it cannot take. */
  boolean readReference(Object container, int index, @Nullable Object[] into, int position)
      throws Throwable {
    if (source.isNull(container, index)) {
      into[position] = whenNull;
      return acceptsNull;
    }
    Object value = read(source.get(container, index));
    into[position] = value;
    return value != null;
  }

  /**
   * All of a container's elements in an array of primitives, if they are this member's own kind.
   */
  @Nullable Object copyPrimitives(Object container) {
    return ownBox != null && ownBox == sourceKind ? source.copyPrimitives(container) : null;
  }

  /** An element of such an array. */
  Object load(Object primitives, int index) {
    return requireNonNull(ownBox).load(primitives, index);
  }

  public Conversion conversion() {
    return member.conversion();
  }

  /** For a record or a bean, the reader of its fields in structs of a type. */
  public ValuesReader fieldsReader(StructType given) {
    return ((StructConversion<?>) conversion()).fieldsReader(given, source, settings, step);
  }

  public @Nullable Object whenNull() {
    return whenNull;
  }

  boolean isPrimitive() {
    return kind != null;
  }

  boolean refusesNullAt(Object container, int index) {
    return !acceptsNull && source.isNull(container, index);
  }
}
