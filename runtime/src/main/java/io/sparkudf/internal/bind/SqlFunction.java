package io.sparkudf.internal.bind;

import static java.util.stream.Collectors.joining;

import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.spi.Member;
import io.sparkudf.internal.spi.Signature;
import io.sparkudf.internal.spi.TableBody;
import io.sparkudf.internal.spi.ValueType;
import io.sparkudf.internal.types.Display;
import io.sparkudf.internal.types.SqlTypes;
import io.sparkudf.internal.types.Varargs;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;

/** A name in SQL, and the methods of one class that answer to it. */
public final class SqlFunction implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String name;
  private final Body[] overloads;
  private final boolean nullOnFailure;
  private final @Nullable Constants fixedConstants;

  public SqlFunction(String name, List<Body> overloads, boolean nullOnFailure) {
    this(name, overloads.toArray(new Body[0]), nullOnFailure, null);
  }

  private SqlFunction(
      String name, Body[] overloads, boolean nullOnFailure, @Nullable Constants constants) {
    this.name = name;
    this.overloads = overloads;
    this.nullOnFailure = nullOnFailure;
    this.fixedConstants = constants;
  }

  /** The function that remains once its constants are given in Java. */
  public SqlFunction withConstants(@Nullable Object[] values) {
    return withConstants(JavaConstants.of(this, values));
  }

  public SqlFunction withConstants(Constants constants) {
    return new SqlFunction(name, overloads, nullOnFailure, constants);
  }

  public SqlFunction named(String otherName) {
    return new SqlFunction(otherName, overloads, nullOnFailure, fixedConstants);
  }

  public String name() {
    return name;
  }

  /** The name as Spark looks it up. */
  public String key() {
    return name.toLowerCase(Locale.ROOT);
  }

  public String owner() {
    return first().owner().getName();
  }

  public List<Body> overloads() {
    return Arrays.asList(overloads);
  }

  public Signature first() {
    return overloads[0].signature();
  }

  public boolean isNullOnFailure() {
    return nullOnFailure;
  }

  /** The constants, unless each call in SQL gives them. */
  public @Nullable Constants fixedConstants() {
    return fixedConstants;
  }

  /** The constants that a call in SQL must give to an overload. */
  public List<Member> constantsInSql(Signature overload) {
    return fixedConstants == null ? overload.constants() : Collections.emptyList();
  }

  /** Returns the constants that SQL gives and the columns, in the order of the arguments. */
  List<Member> parametersInSql(Signature overload) {
    return fixedConstants == null ? overload.parameters() : overload.columns();
  }

  /** An overload as SQL calls it: {@code addBy(CONSTANT amount INT, value INT) -> INT}. */
  public String describe(Signature overload) {
    StringJoiner text =
        new StringJoiner(", ", name + "(", ") -> " + describeResult(overload.result()));
    List<Member> parameters = parametersInSql(overload);
    for (int i = 0; i < parameters.size(); i++) {
      Member parameter = parameters.get(i);
      text.add(
          overload.isVarargs() && i == parameters.size() - 1
              ? parameter.name() + " " + Display.type(Varargs.element(parameter.type())) + "..."
              : (overload.constants().contains(parameter) ? "CONSTANT " : "")
                  + describe(parameter));
    }
    return text.toString();
  }

  private String describeResult(ValueType result) {
    return overloads[0] instanceof TableBody
        ? "rows of " + Display.type(result.members().get(0).type())
        : Display.type(result);
  }

  private static String describe(Member parameter) {
    String text = parameter.defaultText();
    boolean quoted = text != null && SqlTypes.of(parameter.type()) instanceof StringType;
    String value = quoted ? "'" + text + "'" : Display.value(text);
    return parameter.name()
        + " "
        + Display.type(parameter.type())
        + (parameter.hasDefault() ? " DEFAULT " + value : "");
  }

  /** The text of {@code DESCRIBE FUNCTION}. */
  public String usage() {
    return Arrays.stream(overloads)
        .map(Body::signature)
        .map(
            overload ->
                describe(overload) + (overload.doc().isEmpty() ? "" : " - " + overload.doc()))
        .collect(joining("\n"));
  }

  /** A message about a call that cannot be made, followed by the calls that can. */
  public String refusal(String problem) {
    return Arrays.stream(overloads)
        .map(overload -> "\n  " + describe(overload.signature()))
        .collect(joining("", name + ": " + problem + " Signatures:", "\n"));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof SqlFunction)) {
      return false;
    }
    SqlFunction that = (SqlFunction) other;
    return name.equals(that.name)
        && Arrays.equals(overloads, that.overloads)
        && nullOnFailure == that.nullOnFailure
        && Objects.equals(fixedConstants, that.fixedConstants);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, Arrays.hashCode(overloads), nullOnFailure, fixedConstants);
  }
}
