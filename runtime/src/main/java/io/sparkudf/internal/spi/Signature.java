package io.sparkudf.internal.spi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What SQL knows of an annotated method. Immutable. */
public final class Signature {
  /** The most arguments that a {@code UDFn} takes. */
  public static final int MAX_UDF_ARITY = 22;

  /** The most that {@code functions.udf} takes, the one way to a non-deterministic UDF. */
  public static final int MAX_UNNAMED_UDF_ARITY = 10;

  private final Class<?> owner;
  private final String name;
  private final ValueType result;
  private final List<String> aliases;
  private final List<Member> constants;
  private final List<Member> columns;
  private final List<Member> parameters;
  private final boolean varargs;
  private final String doc;
  private final boolean deterministic;
  private final boolean pure;
  private final boolean tryVariant;
  private final @Nullable List<Class<?>> badRows;
  private final int cacheSize;
  private final @Nullable Class<?> sharedSetUp;

  private Signature(Builder builder) {
    owner = builder.owner;
    name = builder.name;
    result = builder.result;
    aliases = builder.aliases;
    constants = builder.constants;
    columns = builder.columns;
    parameters = builder.parameters();
    varargs = builder.varargs;
    doc = builder.doc;
    deterministic = builder.deterministic;
    pure = builder.pure;
    tryVariant = builder.tryVariant;
    badRows = builder.badRows;
    cacheSize = builder.cacheSize;
    sharedSetUp = builder.sharedSetUp;
  }

  public static Builder builder(Class<?> owner, String name, ValueType result) {
    return new Builder(owner, name, result);
  }

  public Class<?> owner() {
    return owner;
  }

  public String name() {
    return name;
  }

  public ValueType result() {
    return result;
  }

  public List<String> aliases() {
    return aliases;
  }

  public List<Member> constants() {
    return constants;
  }

  public List<Member> columns() {
    return columns;
  }

  /**
   * The constants and the columns, in the order of a call's arguments. Each keeps its own order.
   */
  public List<Member> parameters() {
    return parameters;
  }

  /** Whether the last column, an array, takes any number of arguments. */
  public boolean isVarargs() {
    return varargs;
  }

  public String doc() {
    return doc;
  }

  public boolean isDeterministic() {
    return deterministic;
  }

  public boolean isPure() {
    return pure;
  }

  public boolean hasTryVariant() {
    return tryVariant;
  }

  /** The exceptions that blame a row; null if the annotation leaves them to the default. */
  public @Nullable List<Class<?>> badRows() {
    return badRows;
  }

  public int cacheSize() {
    return cacheSize;
  }

  /**
   * If one instance serves a whole JVM, this gives a class that tells its set-up from all others.
   */
  public @Nullable Class<?> sharedSetUp() {
    return sharedSetUp;
  }

  /** Whether a call may give this many columns by position. */
  public boolean takes(int count) {
    int fixed = columns.size() - (varargs ? 1 : 0);
    return count > fixed
        ? varargs
        : columns.subList(count, fixed).stream().allMatch(Member::hasDefault);
  }

  /** Whether Spark's public API can register it only with its arguments packed into one. */
  public boolean isWide() {
    return columns.size() > (deterministic ? MAX_UDF_ARITY : MAX_UNNAMED_UDF_ARITY);
  }

  /**
   * Whether a call may give NULL. Past {@link #MAX_UNNAMED_UDF_ARITY} columns Spark's public API
   * cannot say otherwise, and both paths must declare the same.
   */
  public boolean isNullable() {
    return result.acceptsNull() || columns.size() > MAX_UNNAMED_UDF_ARITY || maySkip(columns);
  }

  private static boolean maySkip(List<Member> members) {
    return members.stream()
        .map(Member::type)
        .anyMatch(type -> !type.acceptsNull() || maySkip(type.members()));
  }

  /** Gathers a signature in generated code. */
  public static final class Builder {
    private final Class<?> owner;
    private final String name;
    private final ValueType result;
    private List<String> aliases = Collections.emptyList();
    private List<Member> constants = Collections.emptyList();
    private List<Member> columns = Collections.emptyList();
    private int[] constantPositions = {};
    private boolean varargs;
    private String doc = "";
    private boolean deterministic = true;
    private boolean pure;
    private boolean tryVariant;
    private @Nullable List<Class<?>> badRows;
    private int cacheSize;
    private @Nullable Class<?> sharedSetUp;

    private Builder(Class<?> owner, String name, ValueType result) {
      this.owner = owner;
      this.name = name;
      this.result = result;
    }

    public Builder aliases(String... aliases) {
      this.aliases = listOf(aliases);
      return this;
    }

    public Builder constants(Member... constants) {
      this.constants = listOf(constants);
      return this;
    }

    public Builder columns(Member... columns) {
      this.columns = listOf(columns);
      return this;
    }

    /** The position of each constant among the arguments, unless they all come first. */
    public Builder constantsAt(int... positions) {
      this.constantPositions = positions.clone();
      return this;
    }

    public Builder varargs() {
      this.varargs = true;
      return this;
    }

    public Builder doc(String doc) {
      this.doc = doc;
      return this;
    }

    public Builder nondeterministic() {
      this.deterministic = false;
      return this;
    }

    public Builder pure() {
      this.pure = true;
      return this;
    }

    public Builder tryVariant() {
      this.tryVariant = true;
      return this;
    }

    public Builder badRows(Class<?>... badRows) {
      this.badRows = listOf(badRows);
      return this;
    }

    public Builder cacheSize(int cacheSize) {
      this.cacheSize = cacheSize;
      return this;
    }

    public Builder shared(Class<?> setUp) {
      this.sharedSetUp = setUp;
      return this;
    }

    public Signature build() {
      return new Signature(this);
    }

    private List<Member> parameters() {
      List<Member> parameters = new ArrayList<>(columns);
      for (int i = 0; i < constants.size(); i++) {
        parameters.add(constantPositions.length == 0 ? i : constantPositions[i], constants.get(i));
      }
      return Collections.unmodifiableList(parameters);
    }

    private static <T> List<T> listOf(T[] elements) {
      return Collections.unmodifiableList(Arrays.asList(elements.clone()));
    }
  }
}
