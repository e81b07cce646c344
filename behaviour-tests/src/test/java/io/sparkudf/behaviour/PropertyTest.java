package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Classes whose methods only look like setters, or whose annotations are inherited. */
class PropertyTest {
  private static final UserProject PROJECT =
      UserProject.of(
          """
          interface Account {
            @SqlIgnore String getPassword();
            @SqlName("login") String getUser();
          }
          abstract static class Debtor {
            @SqlDecimal(precision = 10, scale = 2) abstract BigDecimal getDue();
            @SqlName("old") abstract int getAge();
          }
          static class User extends Debtor implements Account {
            private final String user = "ann";
            private final String password = "secret";
            private final BigDecimal due = new BigDecimal("1.005");
            private final int age = 7;
            @Override public String getPassword() { return password; }
            @Override public String getUser() { return user; }
            @Override BigDecimal getDue() { return due; }
            @Override @SqlName("years") int getAge() { return age; }
          }
          record Login(String getUser, String getPassword) implements Account {}
          @SparkUdf static User userOf(int x) { return new User(); }
          @SparkUdf static Login loginOf(int x) { return new Login("ann", "secret"); }

          static class Prefixed {
            private String mName = "a";
            private transient String mSecret = "secret";
            private transient int mHash;
            String getName() { return mName; }
            void setName(String name) { mName = name; }
            @SqlIgnore String getSecret() { return mSecret; }
            void setSecret(String secret) { mSecret = secret; }
          }
          @SparkUdf static Prefixed prefixed(int x) { return new Prefixed(); }

          static class Terse {
            private String mLastName, mName, m_description;
            private int qty;
            String getName() { return mName; }
            void setName(String value) { mName = value; }
            String getLastName() { return mLastName; }
            void setLastName(String value) { mLastName = value; }
            Optional<String> getDescription() { return Optional.ofNullable(m_description); }
            void setDescription(String value) { m_description = value; }
            @SqlName("quantity") int getQuantity() { return qty; }
            void setQuantity(int value) { qty = value; }
          }
          @SparkUdf static Terse terse(Terse value) { return value; }

          static class Node {
            private String name;
            private boolean hasChildren;
            String getName() { return name; }
            void setName(String value) { name = value; }
            boolean hasChildren() { return hasChildren; }
            void setHasChildren(boolean value) { hasChildren = value; }
          }
          @SparkUdf static Node node(Node value) { return value; }

          static class Door {
            private boolean isOpen;
            private boolean isOld;
            boolean isOpen() { return isOpen; }
            void setIsOpen(boolean value) { isOpen = value; }
            boolean isOld() { return isOld; }
            Door isOld(boolean value) { isOld = value; return this; }
          }
          @SparkUdf static Door door(Door value) { return value; }

          static class Copied {
            private int port;
            Copied() {}
            private Copied(int value) { port = value; }
            int port() { return port; }
            Copied port(int value) { return new Copied(value); }
          }
          @SparkUdf static Copied copied(Copied value) { return value; }

          static class Price {
            private double amount;
            Price() {}
            Price(double amount) { this.amount = amount; }
            double amount() { return amount; }
            double amount(double rate) { return amount * rate; }
          }
          @SparkUdf static Price price(Price value) { return value; }

          static class Tags {
            private final List<String> names;
            Tags(Collection<String> names) { this.names = List.copyOf(names); }
            Tags(List<String> lines) { throw new AssertionError(); }
            List<String> getNames() { return names; }
          }
          @SparkUdf static Tags tags(Tags value) { return value; }

          static class Oven {
            private double heat;
            private double setHeat;
            private Oven() {}
            double getHeat() { return heat; }
            double getSetHeat() { return setHeat; }
            static Builder builder() { return new Builder(); }
            static class Builder {
              private final Oven oven = new Oven();
              Builder withHeat(double value) { oven.heat = value; return this; }
              Builder setHeat(double value) { oven.setHeat = value; return this; }
              Oven build() { return oven; }
            }
          }
          @SparkUdf static Oven oven(Oven value) { return value; }

          static class Job {
            public long timeout;
            void setTimeout(int seconds) { timeout = seconds * 1000L; }
          }
          @SparkUdf static Job job(Job value) { return value; }

          static class Retry {
            private final int times;
            Retry(@SqlDefault("9") int times) { this.times = times; }
            int times() { return times; }
          }
          @SparkUdf static int timesOf(Retry value) { return value.times(); }
          """);

  private final Sql sql = PROJECT.registerIn(Mode.DIRECT.bare());

  @Test
  void aGetterInheritsTheNearestAnnotations() {
    assertThat(sql.select("to_json(userOf(1))"))
        .isEqualTo("{\"login\":\"ann\",\"due\":1.01,\"years\":7}");
    assertThat(sql.select("to_json(loginOf(1))")).isEqualTo("{\"login\":\"ann\"}");
  }

  @Test
  void aMarkedGetterSettlesWhichPropertyIsLeftOut() {
    assertThat(sql.select("to_json(prefixed(1))")).isEqualTo("{\"name\":\"a\"}");
  }

  @Test
  void everyValueArrives() {
    assertRoundTrip("node", "'name', 'a', 'hasChildren', true");
    assertRoundTrip("terse", "'description', 'a', 'lastName', 'b', 'name', 'c', 'quantity', 2");
    assertRoundTrip("door", "'open', true, 'old', true");
    assertRoundTrip("copied", "'port', 80");
    assertRoundTrip("price", "'amount', 5D");
    assertRoundTrip("tags", "'names', array('a,b')");
    assertRoundTrip("job", "'timeout', 5");
    assertRoundTrip("oven", "'heat', 20D, 'setHeat', 180D");
  }

  @Test
  void aConstructorsParameterMayHaveTheDefault() {
    assertThat(sql.select("timesOf(named_struct('other', 1))")).isEqualTo("9");
  }

  private void assertRoundTrip(String function, String fields) {
    assertThat(sql.select("to_json(%s(named_struct(%s)))".formatted(function, fields)))
        .isEqualTo(sql.select("to_json(named_struct(%s))".formatted(fields)));
  }
}
