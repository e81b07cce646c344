package com.acme.howto;

import static com.acme.ExamplesTest.values;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

class FailureRecipesTest {
  private static final int ROWS = 2_000;
  private static final int TASKS = 2;
  private static final long INVALID_ID = 777;

  /** The server's limit, less one for each request that the tasks can have in flight. */
  private static final int RATE = 30;

  private static final int LIMIT = RATE + TASKS * 4;

  private final SparkSession spark = com.acme.ExamplesTest.newSession();

  /** Answers each id with its triple, but turns every fourth request away in one of three ways. */
  private static final class UnreliableService {
    final List<Long> arrivals = new ArrayList<>();
    final Set<String> troubles = new TreeSet<>();
    private final Map<String, Integer> refusals = new HashMap<>();

    synchronized void answer(HttpExchange exchange) throws IOException {
      arrivals.add(System.nanoTime());
      String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      List<Long> ids = request.lines().map(Long::valueOf).toList();
      if (arrivals.size() % 4 == 0 && refusals.merge(request, 1, Integer::sum) <= 3) {
        String trouble = List.of("429", "503", "drop").get(arrivals.size() % 3);
        troubles.add(trouble);
        if (trouble.equals("drop")) {
          // The server closes the connection of a handler that throws.
          throw new IOException(trouble);
        }
        exchange.sendResponseHeaders(Integer.parseInt(trouble), -1);
      } else if (ids.contains(INVALID_ID)) {
        exchange.sendResponseHeaders(400, -1);
      } else {
        byte[] prices = ids.stream().map(id -> "" + 3 * id).collect(joining("\n")).getBytes(UTF_8);
        exchange.sendResponseHeaders(200, prices.length);
        exchange.getResponseBody().write(prices);
      }
      exchange.close();
    }

    synchronized long mostInASecond() {
      long second = Duration.ofSeconds(1).toNanos();
      return arrivals.stream()
          .mapToLong(from -> arrivals.stream().filter(t -> t >= from && t - from < second).count())
          .max()
          .orElseThrow();
    }
  }

  @Test
  void everyRowGetsItsPriceWithinTheRateLimit() throws IOException {
    UnreliableService prices = new UnreliableService();
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    server.createContext("/", prices::answer);
    server.start();
    try {
      URI service = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
      Dataset<Row> products = spark.range(0, ROWS, 1, TASKS).toDF();

      Dataset<Row> priced = products.withColumn("price", Udfs.tryPriceOf(service, RATE, col("id")));

      assertThat(priced.collectAsList())
          .hasSize(ROWS)
          .allSatisfy(
              row ->
                  assertThat(row.get(1))
                      .isEqualTo(row.getLong(0) == INVALID_ID ? null : 3 * row.getLong(0)));
    } finally {
      server.stop(0);
    }
    assertThat(prices.mostInASecond()).isLessThanOrEqualTo(LIMIT);
    assertThat(prices.troubles).containsExactly("429", "503", "drop");
  }

  @Test
  void aBadRowKeepsItsErrorInAColumn() {
    Dataset<Row> orders = spark.range(2).selectExpr("IF(id = 0, '2024-02-29', 'soon') AS due");

    Dataset<Row> parsed = orders.withColumn("p", Udfs.parseDay(col("due"))).select("due", "p.*");

    assertThat(values(parsed.select("day"))).isEqualTo("2024-02-29; null");
    assertThat(values(parsed.select("error")))
        .isEqualTo("null; Text 'soon' could not be parsed at index 0");
  }
}
