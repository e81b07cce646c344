package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sparkudf.SparkUdfException;
import java.lang.reflect.Constructor;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.UDTRegistration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(names = {"DIRECT", "INTERPRETED", "PORTABLE"})
record AdapterTest(Mode mode) {
  private static final UserProject PROJECT =
      UserProject.of(
          """
          public record Email(@ToSql String value) {
            public Email {
              if (!value.contains("@")) throw new IllegalArgumentException(value);
              value = value.toLowerCase(Locale.ROOT);
            }
          }
          public record Team(Email lead, List<Email> members, Map<Email, Optional<Email>> deputies, Email[] guests) {}
          @SparkUdf(tryVariant = true) static Email email(Email email) { return email; }
          @SparkUdf(tryVariant = true) static Team team(Team team) { return team; }
          @SparkUdf static String emails(Email... emails) { return Arrays.toString(emails); }
          @SparkUdf public static Predicate<Email> isSameAs(Email one) { return one::equals; }
          @SparkUdf public static LongPredicate isAmong(List<Cents> known) { return n -> known.stream().anyMatch(c -> c.amount == n); }
          record Contact(int id, @SqlDefault("A@B") Email email) {}
          @SparkUdf static String orDefault(Contact contact) { return contact.email().value(); }

          public static final class Cents {
            final long amount;
            @FromSql public Cents(long amount) { this.amount = amount; }
            @ToSql long amount() {
              if (amount == 13) throw new IllegalStateException("unlucky " + amount);
              return amount;
            }
          }
          record Bill(Cents total, List<Cents> items) {}
          @SparkUdf(tryVariant = true) static Bill bill(Cents total, List<Cents> items) { return new Bill(total, items); }
          @SparkUdf static Cents[] cents(Cents[] all) { return all; }
          @SparkUdf static boolean isMissing(Cents cents) { return cents == null; }

          record Price(@ToSql @SqlDecimal(precision = 5, scale = 2) BigDecimal amount) {}
          record Offer(@ToSql Price price) {}
          @SparkUdf static Offer offer(Offer offer) { return offer; }

          record Ref<T>(@ToSql T target) {}
          @SparkUdf static Ref<List<Ref<Long>>> refs(Ref<List<Ref<Long>>> refs) { return refs; }
          @ToSql static <T> List<T> write(java.util.concurrent.atomic.AtomicReference<T> one) { return List.of(one.get()); }
          @FromSql static <T> java.util.concurrent.atomic.AtomicReference<T> read(List<T> one) {
            return new java.util.concurrent.atomic.AtomicReference<>(one.get(0));
          }
          @SparkUdf static java.util.concurrent.atomic.AtomicReference<Email> firstOf(java.util.concurrent.atomic.AtomicReference<Email> one) { return one; }

          record Corner(int x, int y) {}
          @ToSql static Corner write(java.awt.Point point) { return point.x < 0 ? null : new Corner(point.x, point.y); }
          @FromSql static java.awt.Point read(Corner corner) { return new java.awt.Point(corner.x(), corner.y()); }
          @SparkUdf static java.awt.Point flip(java.awt.Point point) { return new java.awt.Point(point.y, point.x); }

          interface Animal { @ToSql String sound(); }
          record Dog(int age) implements Animal { public String sound() { return "woof"; } }
          @SparkUdf static Animal animal() { return new Dog(1); }
          @SparkUdf static Dog dog() { return new Dog(1); }
          @ToSql static String write(Throwable error) { return error.getMessage(); }
          static String write(IllegalStateException noAdapter) { return "an overload"; }
          @SparkUdf static IllegalStateException error() { return new IllegalStateException("adapted"); }

          record Folded(String text) { @ToSql String folded() { return text.toLowerCase(Locale.ROOT); } }
          @SparkUdf static Map<Folded, Integer> folded() { return Map.of(new Folded("a"), 1, new Folded("A"), 2); }
          @SparkUdf static int size_of(Map<Email, Integer> map) { return map.size(); }

          record Mark() { @ToSql String own() { return "own"; } }
          static class Named { @ToSql static String write(Mark mark) { return "named"; } }
          static class Plain { @SparkUdf static Mark markOwn() { return new Mark(); } }
          @SqlAdapters(Named.class) static class Outer {
            static class Inner { @SparkUdf static Mark markNamed() { return new Mark(); } }
            static class Nearest {
              @ToSql static String write(Mark mark) { return "nearest"; }
              @SparkUdf static Mark markNearest() { return new Mark(); }
            }
          }
          static class Days {
            @FromSql static LocalDate read(String text) { return LocalDate.parse(text, java.time.format.DateTimeFormatter.BASIC_ISO_DATE); }
            @SparkUdf static LocalDate basicDay(LocalDate day) { return day; }
          }

          public record Tag(String text) implements java.io.Serializable {}
          public static class TagType extends org.apache.spark.sql.types.UserDefinedType<Tag> {
            public org.apache.spark.sql.types.DataType sqlType() { return org.apache.spark.sql.types.DataTypes.BinaryType; }
            public Object serialize(Tag tag) { return tag.text().getBytes(java.nio.charset.StandardCharsets.UTF_8); }
            public Tag deserialize(Object stored) { return new Tag(new String((byte[]) stored, java.nio.charset.StandardCharsets.UTF_8)); }
            public Class<Tag> userClass() { return Tag.class; }
          }
          @SqlAdapters(TagType.class) static class Tags {
            @SparkUdf static List<Tag> tags(String text) { return List.of(new Tag(text)); }
            @SparkUdf static String textOf(Tag tag) { return tag.text(); }
          }
          abstract static class AsLong<T> extends org.apache.spark.sql.types.UserDefinedType<T> {
            public org.apache.spark.sql.types.DataType sqlType() { return org.apache.spark.sql.types.DataTypes.LongType; }
          }
          public static class IdType extends AsLong<UUID> {
            public Object serialize(UUID id) { return id.getLeastSignificantBits(); }
            public UUID deserialize(Object stored) { return new UUID(0, (Long) stored); }
            public Class<UUID> userClass() { return UUID.class; }
          }
          public static class CentsType extends AsLong<java.math.BigDecimal> {
            public Object serialize(java.math.BigDecimal sum) { return sum.movePointRight(2).longValue(); }
            public java.math.BigDecimal deserialize(Object stored) { return java.math.BigDecimal.valueOf((Long) stored, 2); }
            public Class<java.math.BigDecimal> userClass() { return java.math.BigDecimal.class; }
          }
          @SqlAdapters({IdType.class, CentsType.class}) static class OverBuiltIns {
            @SparkUdf static UUID idOf(long n) { return new UUID(0, n); }
            @SparkUdf static java.math.BigDecimal centsOf(UUID id) { return java.math.BigDecimal.valueOf(id.getLeastSignificantBits(), 2); }
            @SparkUdf static String sumText(java.math.BigDecimal sum) { return sum.toString(); }
          }
          public static class Countdown implements Iterator<Integer> {
            int left = 2;
            public boolean hasNext() { return left > 0; }
            public Integer next() { return left--; }
            @ToSql String text() { return left + " left"; }
          }
          @SparkUdf static Countdown countdown() { return new Countdown(); }

          public record Odd(long n) { @FromSql static Odd of(long n) { return n % 2 == 0 ? null : new Odd(n); } }
          public record Boxed(long n) { @FromSql static Boxed of(Odd odd) { return new Boxed(odd.n()); } }
          @SparkUdf(skipNulls = true) static long oddValue(Odd odd) { return odd.n(); }
          @SparkUdf(skipNulls = true) static int oddCount(Odd... odds) { return odds.length; }
          @SparkUdf(skipNulls = true) static LongUnaryOperator plusOdd(Odd odd) { return n -> n + odd.n(); }
          @SparkUdf static int oddKeys(Map<Odd, Integer> map) { return map.size(); }
          @SparkUdf static boolean isNoBox(Boxed boxed) { return boxed == null; }

          public static class Shape {
            @ToSql static String write(Shape shape) { return "shape"; }
            @FromSql static Shape read(String text) { return new Shape(); }
          }
          public static class Circle extends Shape {
            @ToSql static int writeCircle(Circle circle) { return 1; }
            @FromSql static Circle readCircle(int n) { return new Circle(); }
          }
          @SparkUdf public static LongFunction<String> shapes(Shape shape, Circle circle) {
            return n -> shape.getClass().getSimpleName() + " " + circle.getClass().getSimpleName();
          }

          static class RawAdapters {
            @SuppressWarnings("rawtypes") @ToSql static String write(Map map) { return "of " + map.size(); }
            @ToSql static String write(Locale locale) { return "hidden"; }
          }
          static class MoreAdapters extends RawAdapters { @ToSql static String write(Locale locale) { return "own"; } }
          @SqlAdapters(MoreAdapters.class) static class Inheriting {
            @SparkUdf static Map<String, Integer> rawMap() { return Map.of("a", 1); }
            @SparkUdf static Locale rootLocale() { return Locale.ROOT; }
          }
          interface Priced { @SqlDecimal(precision = 5, scale = 2) BigDecimal of(long n); }
          @SparkUdf static Priced priced() { return BigDecimal::valueOf; }
          """);

  private static final String TEAM =
      "team(named_struct('lead', 'A@X', 'members', array(%s, NULL), 'deputies', map('C@X', 'D@X',"
          + " 'E@X', NULL), 'guests', array('F@X')))";

  private Sql sql() {
    return PROJECT.registerIn(mode.bare());
  }

  private static String typeOf(Sql sql, String call) {
    return sql.spark().sql("SELECT " + call).schema().apply(0).dataType().simpleString();
  }

  @Test
  void theyWorkAtEveryDepthAndNeverSeeNull() {
    assertThat(sql().select("email('A@X'), email(NULL), " + TEAM.formatted("'B@X'")))
        .isEqualTo("a@x, null, {a@x, [b@x, null], {c@x -> d@x, e@x -> null}, [f@x]}");
    assertThat(sql().select("emails(array('A@X', NULL)), orDefault(named_struct('id', 1))"))
        .isEqualTo("[Email[value=a@x], null], a@b");
  }

  @Test
  void aPrimitiveOnTheSqlSideMayStillBeNull() {
    assertThat(
            sql()
                .select(
                    "bill(NULL, array(1, NULL)), cents(array(NULL, 2)), isMissing(NULL),"
                        + " isMissing(0)"))
        .isEqualTo("{null, [1, null]}, [null, 2], true, false");
  }

  @Test
  void theyChainAndMayBeGeneric() {
    Sql sql = sql();
    assertThat(sql.select("offer(1.005), refs(array(1, NULL)), firstOf(array('A@X', 'B@X'))"))
        .isEqualTo("1.01, [1, null], [a@x]");
    assertThat(typeOf(sql, "offer(1)")).isEqualTo("decimal(5,2)");
  }

  @Test
  void theSqlSideMayBeAStructOrNull() {
    assertThat(
            sql().select("flip(named_struct('y', 2, 'x', 1)), flip(named_struct('x', 1, 'y', -1))"))
        .isEqualTo("{2, 1}, null");
  }

  @Test
  void aResultMayBeASubtype() {
    assertThat(sql().select("animal(), dog(), error()")).isEqualTo("woof, woof, adapted");
  }

  @Test
  void theNearestWins() {
    Sql sql = sql();
    assertThat(sql.select("markOwn(), markNamed(), markNearest(), basicDay('20240131')"))
        .isEqualTo("own, named, nearest, 2024-01-31");
    assertThat(typeOf(sql, "basicDay('20240131')")).isEqualTo("date");
  }

  @Test
  void aUserDefinedTypeMayBeNamed() {
    UDTRegistration.register(
        PROJECT.load("Functions$Tag").getName(), PROJECT.load("Functions$TagType").getName());
    Sql sql = sql();
    assertThat(sql.select("textOf(tags('x')[0])")).isEqualTo("x");
    assertThat(sql.spark().sql("SELECT tags('x')[0]").schema().apply(0).dataType())
        .isInstanceOf(PROJECT.load("Functions$TagType"));
  }

  @Test
  void constantsAreAdapted() throws ReflectiveOperationException {
    Sql sql = sql();
    Object email = PROJECT.load("Functions$Email").getConstructor(String.class).newInstance("a@x");
    assertThat(sql.select(PROJECT.helper("isSameAs", email, lit("A@X")))).isEqualTo("true");
    Constructor<?> cents = PROJECT.load("Functions$Cents").getConstructor(long.class);
    assertThat(sql.select(PROJECT.helper("isAmong", List.of(cents.newInstance(7)), lit(7))))
        .isEqualTo("true");
    assertThatThrownBy(() -> PROJECT.helper("isAmong", List.of(cents.newInstance(13)), lit(7)))
        .hasMessageContainingAll("isAmong", "constant known", "its adapter threw")
        .hasMessageNotContaining("unlucky");
    if (mode != Mode.PORTABLE) {
      assertThat(sql.select("isSameAs('A@x', 'a@X'), isSameAs('A@x', 'b@X')"))
          .isEqualTo("true, false");
    }
  }

  @Test
  void aWrapperTakesAndGivesTheSqlSide() throws ReflectiveOperationException {
    SparkSession spark = mode.bare();
    Class<?> wrapper = PROJECT.load("FunctionsUdfs$Email");
    spark
        .udf()
        .register(
            "wrapped",
            (UDF1<?, ?>) wrapper.getConstructor().newInstance(),
            (DataType) wrapper.getField("RETURN_TYPE").get(null));
    assertThat(new Sql(spark).select("wrapped('A@X'), wrapped(string(NULL))"))
        .isEqualTo("a@x, null");
  }

  @Test
  void aUserDefinedTypeWinsOverABuiltInType() {
    assertThat(
            sql().select("typeof(idOf(1)), typeof(centsOf(idOf(1))), sumText(centsOf(idOf(123)))"))
        .isEqualTo("bigint, bigint, 1.23");
  }

  @Test
  void anIteratorWithAnAdapterIsOneValue() {
    assertThat(sql().select("upper(countdown())")).isEqualTo("2 LEFT");
  }

  @Test
  void aNullFromAnAdapterIsANull() {
    assertThat(
            sql()
                .rows(
                    "SELECT oddValue(id), oddCount(array(1, id)), isNoBox(id) FROM range(2) ORDER"
                        + " BY id"))
        .isEqualTo("null, null, true; 1, 2, false");
    assertThat(sql().rowError("oddKeys(map(1, 1, 2, 2))")).contains("holds a NULL", "as a key");
    if (mode != Mode.PORTABLE) {
      assertThat(sql().select("plusOdd(1, 2)")).isEqualTo("3");
      assertThatThrownBy(() -> sql().select("plusOdd(2, 2)"))
          .hasMessageContainingAll("plusOdd", "odd", "NULL");
    }
  }

  @Test
  void aConstantTravelsByTheAdaptersOfItsOwnClass() throws ReflectiveOperationException {
    Object shape = PROJECT.load("Functions$Shape").getConstructor().newInstance();
    Object circle = PROJECT.load("Functions$Circle").getConstructor().newInstance();
    assertThat(sql().select(PROJECT.helper("shapes", shape, circle, functions.lit(1L))))
        .isEqualTo("Shape Circle");
  }

  @Test
  void anAdapterMayBeRawOrInherited() {
    assertThat(sql().select("rawMap(), rootLocale()")).isEqualTo("of 1, own");
  }

  @Test
  void aReturnedInterfaceMaySetTheScale() {
    assertThat(typeOf(sql(), "priced(1)")).isEqualTo("decimal(5,2)");
  }

  @Test
  void oneThatThrowsFailsItsRowWithThePath() {
    Sql sql = sql();
    SparkUdfException failure = Sql.failure(() -> sql.select(TEAM.formatted("'secret'")));
    assertThat(failure)
        .hasMessageStartingWith("team: ")
        .hasMessageContaining("parameter team.members[]")
        .hasMessageNotContaining("secret")
        .hasCauseInstanceOf(IllegalArgumentException.class);
    assertThat(sql.rowError("bill(1, array(13))"))
        .contains("bill: ", "IllegalStateException", "the result.items[]")
        .doesNotContain("unlucky");
    assertThat(
            sql.select(
                "try_email('secret'), try_bill(1, array(13)), try_" + TEAM.formatted("'secret'")))
        .isEqualTo("null, null, null");
  }

  @Test
  void keysThatAnAdapterMakesEqualAreRefused() {
    Sql sql = sql();
    assertThat(sql.rowError("folded()")).contains("two keys that are equal");
    assertThat(sql.rowError("size_of(map('a@x', 1, 'A@X', 2))"))
        .contains("two keys that are equal");
  }
}
