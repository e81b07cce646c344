package io.sparkudf.processor.model;

import java.util.Locale;

/** Every compile error. Each ends with a tag, under which {@code docs/errors.md} lists it. */
public enum Message {
  PRIVATE_METHOD(
      "@SparkUdf method %s is private, so generated code cannot call it. Remove 'private'."),
  VOID_METHOD("@SparkUdf method %s returns void. Return the function's value."),
  INACCESSIBLE_CLASS(
      "%s is private or inside a private class, so generated code cannot call it. Remove"
          + " 'private'."),
  NO_CONSTRUCTOR(
      "%s is an instance method, but %s. Make the method static, or give a concrete, non-generic,"
          + " top-level or static class exactly one constructor that is not private."),
  BAD_NAME(
      "SQL cannot call a function named \"%s\". Set name in its annotation to at most %,d letters,"
          + " digits and underscores, not starting with a digit."),
  RESERVED_NAME(
      "SQL reads %s(...) as its own syntax, and would never call this function. Set another name"
          + " in its annotation."),
  BAD_CACHE_SIZE("cacheSize is %,d. Use 0 for no cache, or a size up to %,d."),
  CACHE_OF_NONDETERMINISTIC(
      "A function with deterministic = false cannot have a cache. Remove cacheSize."),
  CANNOT_BE_PURE(
      "%s cannot be pure: that is for a deterministic scalar function without batchSize or"
          + " concurrency. Remove pure."),
  UNUSED_BAD_ROWS(
      "badRows has no effect on a function with neither a try_ form nor batches. Set tryVariant ="
          + " true, or remove badRows."),
  BAD_BATCH_SIZE("batchSize is %,d. Use 0 for no batches, or a size up to %,d."),
  BAD_CONCURRENCY("concurrency is %,d. Use 0 for one call at a time, or a number up to %,d."),
  BATCH_NEEDS_LISTS(
      "%s: with batchSize, %s must be a List or an array with one element for each row. Declare"
          + " List<%s>, or remove batchSize."),
  BATCH_WITHOUT_COLUMNS(
      "%s has a batchSize and %s. Give it a List or an array for each column, or remove"
          + " batchSize."),
  STAGE_WITHOUT_CONCURRENCY(
      "%s returns a CompletionStage. Set @SparkUdf(concurrency = ...) to the most calls that one"
          + " task may have in flight."),
  TOO_MANY_PARAMETERS(
      "The helper of %s would need more than the JVM's %d parameters. Group some of them in a"
          + " record."),

  NOT_AN_AGGREGATE(
      "Generated code must make an instance for each group, but %s. Give a concrete, top-level or"
          + " static class exactly one constructor that is not private."),
  MISSING_STEP("The aggregate %s needs a method %s. Declare it, neither private nor static."),
  AGGREGATE_OF_ROWS(
      "result() returns a stream or an iterator, but an aggregate gives one value for each group."
          + " Return a List, and explode it in the query."),
  NO_STATE(
      "%s has no field that is stored, so a shuffle would lose every row. Keep the state in a"
          + " field that is not static, transient or a final scalar."),
  UNSTORABLE_STATE(
      "%s: a %s cannot be stored. If it never changes, keep it in a static field; otherwise write"
          + " a @ToSql and a @FromSql adapter for it."),
  INHERITED_STATE(
      "%s: a shuffle would lose what %s inherits from %s. Keep an object of that class in a field"
          + " instead."),
  ASYMMETRIC_STATE(
      "%s: state that is written as %s would be read back as %s. Give it a @ToSql and a @FromSql"
          + " adapter that use the same type."),
  UNSUPPORTED_TYPE("%s: %s has no SQL type. %s."),
  RAW_TYPE("%s: %s is a raw type. Give its type arguments, as in List<String>."),
  TYPE_VARIABLE(
      "%s: %s is not one concrete type, and SQL needs one. Name the type, or for a column declare a"
          + " type variable on the method."),
  BAD_BOUND(
      "SQL cannot honour the bound of %1$s, %2$s. Leave the bound out, or use Number,"
          + " Comparable<%1$s> or Row."),
  UNBOUND_VARIABLE(
      "No column has the type variable %s, so SQL cannot tell what it stands for. Use it in a"
          + " column's type, or name the type."),
  SHARED_WITHOUT_SET_UP(
      "%s has shared = true, but no set-up to share. Make it an instance method, or return a"
          + " functional interface."),
  DEFAULT_SKIPS_THE_CALL(
      "Parameter %s would be NULL when it is left out, and NULL skips the call. Give @SqlDefault a"
          + " text, or make the parameter @Nullable."),
  INACCESSIBLE_TYPE("%s: generated code in package '%s' cannot see %s. Make it public."),
  RECURSIVE_TYPE(
      "%s: %s contains itself, which no SQL type can. Break the cycle, for example with an id."),
  UNBUILDABLE_BEAN(
      "%s: %s cannot be built from a struct, because %s. Give it setters, one constructor or static"
          + " factory of its properties, a builder(), or a @FromSql adapter."),
  HIDDEN_FIELD(
      "%s: %s computes %s() and has a field, %s, that no property names, so a struct could lose its"
          + " value. Name the field after its getter, mark it @SqlIgnore or transient, or write an"
          + " adapter."),
  LOST_FIELD(
      "%s: %s has a field, %s, that is no property, so a struct would lose its value. Give it a"
          + " getter and a setter of its name, make it public, mark it @SqlIgnore or transient, or"
          + " write an adapter."),
  SHARED_FIELD(
      "%s: %s has no field left for its property %s, so that setter may overwrite another"
          + " property. Mark it @SqlIgnore, or write a @FromSql adapter."),
  KOTLIN_FIELD(
      "%s: %s has a Kotlin field, %s, that Java cannot read as a property, so a struct would lose"
          + " its value. Make it a public property whose type is no value class, mark it"
          + " @Transient, or write an adapter."),
  ANNOTATION_ON_FUNCTION(
      "@%s has no effect on %s, which gives a function's result. Remove it. To rename a function,"
          + " set name in its annotation."),
  STRAY_ANNOTATION(
      "%s: %s has @%s on %s, which belongs to no property, so it would have no effect. Put it on a"
          + " getter, or name the field after its getter."),
  IGNORED_FIELD_SHOWN(
      "%s: %s leaves out its field %s, but %s may show that field under another name. Mark the"
          + " getter @SqlIgnore to leave it out too, or @SqlName to keep it."),
  NEEDS_ADAPTER("%s: %s. Write a %s adapter for %s."),
  INCOMPLETE_CLASS_FILE("%s: the compiler does not show %s. %s."),
  BAD_ADAPTER("%s cannot convert anything here. Put it on %s."),
  INACCESSIBLE_ADAPTER(
      "Generated code in package '%s' cannot call the adapter %s. Make it and its class public."),
  AMBIGUOUS_ADAPTER(
      "%s: %s has two adapters of equal precedence, %s and %s. Remove one, or put one in the"
          + " function's own class."),
  ONE_WAY_ADAPTER("%s: %s has a %s adapter, but is needed the other way. Add a %s adapter."),
  ADAPTER_CYCLE(
      "%s: the adapters of %s lead back to it. Let %s convert a type that does not hold it."),
  DUPLICATE_FIELD(
      "%s: %s has two fields that SQL calls %s, in some letter case. Rename one with @SqlName."),
  BAD_FIELD_NAME("@SqlName needs a name of 1 to %,d characters."),
  BAD_DEFAULT("This @SqlDefault is not a value of %s. %s."),
  BAD_MAP_KEY(
      "%s: %s cannot be a map key, since SQL's keys are never NULL and hold no maps. Use another"
          + " key."),
  ROW_RESULT("%s: a Row has no schema at compile time. Return a record or a bean."),
  BAD_DECIMAL(
      "@SqlDecimal(precision = %d, scale = %d) is impossible. Use a precision from 1 to 38, and a"
          + " scale from 0 to the precision."),
  MISPLACED_DECIMAL(
      "@SqlDecimal is on %s, which holds no BigDecimal of its own. Move it to the result, component"
          + " or property that does."),
  TYPE_TOO_LARGE(
      "%s: the type is nested more than %d deep, or has more than %,d fields in one struct or %,d"
          + " in all. Pass only the part that the function needs."),
  UNRESOLVED_TYPE(
      "The functions of %s use %s, which cannot be found. Add its import or its dependency."),

  AMBIGUOUS_OVERLOAD(
      "SQL cannot tell this function from %s, which has the same name and the same SQL types. Give"
          + " one of them another name."),
  NONDETERMINISTIC_IN_HIVE(
      "The class's @UDFType says that this function is stateful or not deterministic, so Spark must"
          + " not merge or repeat its calls. Set deterministic = false."),
  BAD_ORDER("order %s. Name every constant and column once, with varargs last. They are: %s."),
  BATCHED_TABLE_FUNCTION(
      "%s is a table function, which is called one row at a time. Remove batchSize and concurrency,"
          + " or return a List for each row and explode it."),
  MIXED_OVERLOADS(
      "This is %s, but its overload %s is %s, and a name in SQL has one kind. Give one of them"
          + " another name."),
  NAME_CLASH(
      "The SQL name %s is also, in some letter case, a name of %s. Choose another name; overloads"
          + " need one spelling and one class."),
  HELPER_CLASH(
      "The generated method %s would collide with that of %s. Set another name in its"
          + " annotation."),
  FUNCTION_CLASS_CLASH(
      "The generated classes %s and %s would differ only in letter case, which some file systems"
          + " ignore. Set another name in its annotation, or move it to another class."),
  HIDDEN_CONSTANT_TYPE(
      "The registry %s cannot see the type of a constant of %s. Make that type public."),
  TOO_MANY_FUNCTIONS("There are more than %,d %s. Split them over several %s."),

  NO_COMMON_PACKAGE(
      "The classes with functions have no package in common. Put @UdfRegistry on the"
          + " package, or on a class of the package, where Udfs should go."),
  SECOND_REGISTRY("A compilation has one registry, and %s has @UdfRegistry too. Remove one."),
  BAD_REGISTRY_NAME(
      "\"%s\" is not a Java class name. Give @UdfRegistry a simple name, such as \"Udfs\"."),
  BAD_PYTHON_MODULE(
      "Python cannot import a module named \"%s\". Use ASCII letters, digits and underscores, as in"
          + " \"acme_udfs\", but not a keyword or the name of a module that PySpark needs."),
  PYTHON_CLASH("The names %s and %s both become %s in Python. Rename one of them."),
  CLASS_NAME_TAKEN(
      "The generated class %s would replace another class of that name. Rename that class, or %s."),
  HIDDEN_REGISTRY(
      "%s is on the class path already, from the main sources or another module, and one would hide"
          + " the other. Name this one differently, as in @UdfRegistry(\"TestUdfs\")."),
  LATE_FUNCTION(
      "Another processor generated %s after the registry was written. Compile the generated class"
          + " in a module of its own."),
  COMPACT_SOURCE_FILE(
      "%s is a compact source file, whose class generated code cannot name. Declare the class, in a"
          + " package."),
  NOT_JAVA(
      "%s has a function, but is not written in Java, and only Java is processed. Annotate a Java"
          + " method that calls it instead."),
  REBUILD(
      "The registry cannot be brought up to date from the files being compiled: %s. Rebuild the"
          + " project from clean."),
  CRASH(
      "sparkudf-processor failed here, which is a bug of its own. Please report it with this"
          + " trace:%n%s"),
  MISSING_RUNTIME("@SparkUdf needs %s on the class path. Add it as a dependency."),
  VERSION_MISMATCH(
      "sparkudf-processor is version %s, but sparkudf-runtime is %s. Use one version of both.");

  private final String template;

  Message(String template) {
    this.template = template;
  }

  public String tag() {
    return "SparkUdf" + JavaNames.upperCamel(name());
  }

  /** Returns what is wrong with a type, without its location or the fix. */
  public String problem(Object... details) {
    String sentence = template.substring("%s: ".length(), template.indexOf(". "));
    return String.format(Locale.ROOT, sentence, details);
  }

  public String format(Object... details) {
    return String.format(Locale.ROOT, template, details) + " [" + tag() + "]";
  }
}
