package io.sparkudf.internal.call;

import io.sparkudf.internal.conversion.Conversion;
import io.sparkudf.internal.conversion.Member;
import io.sparkudf.internal.conversion.VarargsConversion;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What SQL knows of a method. Generated code fills it in, and nothing changes it afterwards. */
public final class Signature {
  /** The most arguments that a {@code UDFn} takes. */
  public static final int MAX_UDF_ARITY = 22;

  /** The most that {@code functions.udf} takes, the one way to a non-deterministic UDF. */
  public static final int MAX_UNNAMED_UDF_ARITY = 10;

  private final Class<?> owner;
  private final String name;
  private final Conversion result;
  private List<String> aliases = Collections.emptyList();
  private List<Member> constants = Collections.emptyList();
  private List<Member> columns = Collections.emptyList();
  private String doc = "";
  private boolean hasSetUp;
  private boolean deterministic = true;
  private boolean hasTryVariant;
  private int cacheSize;

  public Signature(Class<?> owner, String name, Conversion result) {
    this.owner = owner;
    this.name = name;
    this.result = result;
  }

  public Signature withAliases(String... aliases) {
    this.aliases = Arrays.asList(aliases);
    return this;
  }

  public Signature withSetUp(Member... constants) {
    this.hasSetUp = true;
    this.constants = Arrays.asList(constants);
    return this;
  }

  public Signature withColumns(Member... columns) {
    this.columns = Arrays.asList(columns);
    return this;
  }

  public Signature withDoc(String doc) {
    this.doc = doc;
    return this;
  }

  public Signature nondeterministic() {
    this.deterministic = false;
    return this;
  }

  public Signature withTryVariant() {
    this.hasTryVariant = true;
    return this;
  }

  public Signature withCacheSize(int cacheSize) {
    this.cacheSize = cacheSize;
    return this;
  }

  public Class<?> owner() {
    return owner;
  }

  public String name() {
    return name;
  }

  public Conversion result() {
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

  public String doc() {
    return doc;
  }

  public boolean hasSetUp() {
    return hasSetUp;
  }

  public boolean isDeterministic() {
    return deterministic;
  }

  public boolean hasTryVariant() {
    return hasTryVariant;
  }

  public int cacheSize() {
    return cacheSize;
  }

  /** The conversion of the last column, if it is varargs. */
  public @Nullable VarargsConversion varargs() {
    Conversion last = columns.isEmpty() ? null : columns.get(columns.size() - 1).conversion();
    return last instanceof VarargsConversion ? (VarargsConversion) last : null;
  }

  /** Whether Spark's public API can register it only with its arguments packed into one. */
  public boolean isWide() {
    return columns.size() > (deterministic ? MAX_UDF_ARITY : MAX_UNNAMED_UDF_ARITY);
  }
}
