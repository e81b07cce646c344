package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.sparkudf.SparkUdf;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongFunction;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Row;
import org.apache.spark.util.TaskCompletionListener;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Concurrent calls against a slow and unreliable server, and their threads. */
class ConcurrentCallsTest {
  private static final int CONCURRENCY = 8;
  private static final int ROWS = 200;

  private static volatile CountDownLatch gate = new CountDownLatch(0);
  private static final Queue<CompletableFuture<Long>> FUTURES = new ConcurrentLinkedQueue<>();

  private final Sql sql = Mode.DIRECT.sql();

  /** Echoes its path after a while, or for a tenth of the requests answers 500. */
  private static final class Server implements AutoCloseable {
    final AtomicInteger mostInFlight = new AtomicInteger();
    final AtomicInteger requests = new AtomicInteger();
    final Set<String> refused = ConcurrentHashMap.newKeySet();
    private final AtomicInteger inFlight = new AtomicInteger();
    private final Random random = new Random(DifferentialTest.SEED);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CountDownLatch full = new CountDownLatch(CONCURRENCY);
    private final HttpServer http;

    Server() throws IOException {
      http =
          HttpServer.create(
              new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
      http.createContext("/", this::answer);
      http.setExecutor(threads);
      http.start();
    }

    String url() {
      return "'http://127.0.0.1:" + http.getAddress().getPort() + "/'";
    }

    private void answer(HttpExchange exchange) throws IOException {
      requests.incrementAndGet();
      mostInFlight.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
      full.countDown();
      try {
        // However busy the machine is, the first requests overlap.
        full.await(10, TimeUnit.SECONDS);
        Thread.sleep(random.nextInt(20));
      } catch (InterruptedException e) {
        throw new IOException(e);
      }
      String key = exchange.getRequestURI().getPath().substring(1);
      boolean fails = random.nextInt(10) == 0 && refused.add(key);
      inFlight.decrementAndGet();
      exchange.getResponseHeaders().add("Echo", key);
      exchange.sendResponseHeaders(fails ? 500 : 200, -1);
      exchange.close();
    }

    @Override
    public void close() {
      http.stop(0);
      threads.shutdownNow();
    }
  }

  static final class Client {
    private final HttpClient http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final String url;

    Client(String url) {
      this.url = url;
    }

    @SparkUdf(concurrency = CONCURRENCY, tryVariant = true, badRows = IllegalStateException.class)
    long echoBlocking(long key) throws IOException, InterruptedException {
      return echoOf(http.send(request(key), HttpResponse.BodyHandlers.discarding()));
    }

    @SparkUdf(concurrency = CONCURRENCY, tryVariant = true, badRows = IllegalStateException.class)
    CompletableFuture<Long> echoAsync(long key) {
      return http.sendAsync(request(key), HttpResponse.BodyHandlers.discarding())
          .thenApply(Client::echoOf);
    }

    private HttpRequest request(long key) {
      return HttpRequest.newBuilder(URI.create(url + key)).build();
    }

    private static long echoOf(HttpResponse<?> response) {
      if (response.statusCode() != 200) {
        throw new IllegalStateException("HTTP " + response.statusCode());
      }
      return Long.parseLong(response.headers().firstValue("Echo").orElseThrow());
    }
  }

  /** Its calls ignore interrupts until the gate opens, as a read from a socket does. */
  static final class Hanging implements AutoCloseable {
    Hanging() {
      TaskCompletionListener note = task -> Calls.count("task ended");
      TaskContext.get().addTaskCompletionListener(note);
    }

    @SparkUdf(concurrency = 4, tryVariant = true)
    long hang(long x) {
      Calls.count("hanging");
      while (gate.getCount() > 0) {
        try {
          gate.await();
        } catch (InterruptedException e) {
          Calls.count("interrupted");
        }
      }
      return x;
    }

    @SparkUdf(batchSize = 4)
    long[] hangInBulk(long[] x) {
      hang(0);
      return x;
    }

    @SparkUdf(concurrency = 4)
    CompletableFuture<Long> hangAsync(long x) {
      CompletableFuture<Long> never = new CompletableFuture<>();
      FUTURES.add(never);
      Calls.count("hanging");
      return never;
    }

    @Override
    public void close() {
      Calls.count("hanging closed");
    }
  }

  @SparkUdf(concurrency = 2)
  static String workerOf(long x) {
    Thread thread = Thread.currentThread();
    return thread.isDaemon()
        + " "
        + TaskContext.get().partitionId()
        + " "
        + System.identityHashCode(thread.getContextClassLoader());
  }

  @SparkUdf
  static int loaderOfTheTask(long x) {
    return System.identityHashCode(Thread.currentThread().getContextClassLoader());
  }

  /** The first row's call ends only after a hundred others have. */
  @SparkUdf(concurrency = 4)
  static long straggle(long x) throws InterruptedException {
    if (x > 0) {
      gate.countDown();
    } else if (!gate.await(20, TimeUnit.SECONDS)) {
      return -1;
    }
    return x;
  }

  @BeforeEach
  void forgetCalls() {
    Calls.reset();
    FUTURES.clear();
  }

  @ParameterizedTest
  @ValueSource(strings = {"echoBlocking", "echoAsync"})
  void allUsesOfAFunctionShareItsBound(String function) throws IOException {
    try (Server server = new Server()) {
      String call = "try_" + function + "(" + server.url() + ", %s)";
      String query =
          "SELECT id, %s, %s, transform(array(id), x -> IF(x %% 10 = 9, %s, 0)) FROM range(0, %d, 1, 1)"
              .formatted(
                  call.formatted("id"),
                  call.formatted("id + 1000"),
                  call.formatted("x + 2000"),
                  ROWS);
      List<Row> rows = sql.spark().sql(query).collectAsList();
      LongFunction<Long> echo = key -> server.refused.contains("" + key) ? null : (Long) key;
      assertThat(rows).hasSize(ROWS);
      for (int id = 0; id < ROWS; id++) {
        assertThat(rows.get(id).get(1)).isEqualTo(echo.apply(id));
        assertThat(rows.get(id).get(2)).isEqualTo(echo.apply(id + 1000));
        assertThat(rows.get(id).getList(3))
            .containsExactly(id % 10 == 9 ? echo.apply(id + 2000) : (Long) 0L);
      }
      assertThat(server.refused).isNotEmpty();
      assertThat(server.requests).hasValue(2 * ROWS + ROWS / 10);
      assertThat(server.mostInFlight).hasValue(CONCURRENCY);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"echoBlocking", "echoAsync"})
  void aFailedRequestFailsTheQueryWithItsCause(String function) throws IOException {
    try (Server server = new Server()) {
      String query = "SELECT " + function + "(" + server.url() + ", id) FROM range(0, 1000, 1, 1)";
      assertThat(Sql.failure(() -> sql.rows(query)))
          .hasMessageStartingWith(function + ": the call threw java.lang.IllegalStateException.")
          .cause()
          .hasMessage("HTTP 500");
    }
  }

  @Test
  void aSlowCallDoesNotIdleTheOthers() {
    gate = new CountDownLatch(100);
    assertThat(sql.rows("SELECT min(straggle(id)), sum(straggle(id)) FROM range(0, 500, 1, 1)"))
        .isEqualTo("0, 124750");
  }

  @Test
  void aWorkerActsForItsTask() {
    assertThat(
            sql.rows(
                "SELECT workerOf(id) = 'true ' || id || ' ' || loaderOfTheTask(id) FROM range(0, 2,"
                    + " 1, 2)"))
        .isEqualTo("true; true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hang(id)                               | 4 | 4
          hangInBulk(id)                         | 1 | 1
          hangAsync(id)                          | 4 | 0
          transform(array(id), x -> try_hang(x)) | 1 | 1
          """)
  void aCancelledTaskEndsThoughItsCallsHang(String call, int inFlight, int blocked)
      throws InterruptedException {
    gate = new CountDownLatch(1);
    try {
      CompletableFuture<?> query =
          CompletableFuture.runAsync(
              () -> {
                sql.spark().sparkContext().setJobGroup("hanging", "", false);
                sql.rows("SELECT " + call + " FROM range(0, 100, 1, 1)");
              },
              work -> new Thread(work).start());
      Calls.await(() -> Calls.peek("hanging") == inFlight);
      long start = System.nanoTime();
      sql.spark().sparkContext().cancelJobGroup("hanging");
      Calls.await(() -> Calls.peek("task ended") == 1);
      assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(1));
      assertThatThrownBy(query::join).hasMessageContaining("cancelled");
      Calls.await(() -> Calls.peek("interrupted") == blocked);
      Calls.await(() -> FUTURES.stream().allMatch(Future::isCancelled));
      if (blocked > 0) {
        assertThat(Calls.peek("hanging closed")).as("closed under a call").isZero();
      }
    } finally {
      gate.countDown();
    }
    Calls.await(() -> Calls.peek("hanging closed") == 1);
    Calls.await(
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("sparkudf-hang")));
    assertThat(Calls.peek("hanging")).isEqualTo(inFlight);
  }
}
