package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.SparkUdf;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What batched and concurrent calls ask of a service, of threads and of memory. */
class ServiceLoadTest {
  private static final Queue<Long> FIRST_KEYS = new ConcurrentLinkedQueue<>();
  private static final Set<Thread> THREADS = ConcurrentHashMap.newKeySet();
  private static final AtomicInteger MOST_ROWS_HELD = new AtomicInteger();

  private static volatile CountDownLatch queryEnded = new CountDownLatch(0);

  private final Sql sql = Mode.DIRECT.sql();

  /** A service that refuses every request after its fifth. */
  @SparkUdf(batchSize = 100, tryVariant = true)
  static long[] throttled(long[] keys) throws IOException {
    FIRST_KEYS.add(keys[0]);
    if (FIRST_KEYS.size() > 5) {
      throw new IOException("Too many requests");
    }
    return keys;
  }

  @SparkUdf(batchSize = 256, tryVariant = true)
  static long[] allBut(long[] keys, long[] bad) {
    Calls.count("allBut");
    if (LongStream.of(keys).anyMatch(key -> key == bad[0])) {
      throw new IllegalArgumentException();
    }
    return keys;
  }

  static final class WrongPassword {
    WrongPassword() throws InterruptedException {
      Calls.count("login");
      Thread.sleep(200);
      throw new IllegalArgumentException("wrong password");
    }

    @SparkUdf(concurrency = 32, tryVariant = true)
    long afterLogin(long x) {
      return x;
    }
  }

  /** An interrupt closes a channel for good. */
  static final class Index {
    private final FileChannel file;

    Index(String path) throws IOException {
      file = FileChannel.open(Path.of(path));
    }

    /** The second batch is still being called when a query with a LIMIT ends. */
    @SparkUdf(shared = true, batchSize = 10, tryVariant = true, badRows = Exception.class)
    long[] fromIndex(long[] keys) throws IOException {
      if (keys[0] == 10) {
        Calls.count("second batch");
        while (queryEnded.getCount() > 0) {
          LockSupport.parkNanos(1_000_000);
        }
      }
      try {
        file.read(ByteBuffer.allocate(1), 0);
      } finally {
        Calls.count("read");
      }
      return keys;
    }
  }

  /** Its later calls end only when they are interrupted, and leave the flag set. */
  static final class Journal implements AutoCloseable {
    @SparkUdf(batchSize = 10)
    long[] journalled(long[] keys) {
      if (keys[0] == 10) {
        Calls.count("second batch");
        while (!Thread.currentThread().isInterrupted()) {
          LockSupport.parkNanos(1_000_000);
        }
      }
      return keys;
    }

    @Override
    public void close() {
      Calls.count(Thread.currentThread().isInterrupted() ? "closed in haste" : "closed");
    }
  }

  static final class Pending {
    static final CompletableFuture<Long> ANSWER = new CompletableFuture<>();

    @SparkUdf(shared = true, concurrency = 2)
    CompletableFuture<Long> pending(long x) {
      if (x == 0) {
        return CompletableFuture.completedFuture(x);
      }
      Calls.count("second batch");
      return ANSWER;
    }
  }

  /** Holds a row back until the call after its own has begun. */
  @SparkUdf
  static boolean onceTheNextHasBegun(long x) throws InterruptedException {
    Calls.await(() -> Calls.peek("second batch") > 0);
    return true;
  }

  @SparkUdf(concurrency = 1000)
  static long instant(long x) {
    THREADS.add(Thread.currentThread());
    return x;
  }

  @SparkUdf(concurrency = 100)
  static boolean allAtOnce(long x) throws InterruptedException {
    queryEnded.countDown();
    return queryEnded.await(20, TimeUnit.SECONDS);
  }

  @SparkUdf
  static byte[] heavyRow(long x) {
    Calls.count("made");
    return new byte[1 << 20];
  }

  @SparkUdf(deterministic = false)
  static int consumed(byte[] bytes, long x) {
    MOST_ROWS_HELD.accumulateAndGet(Calls.peek("made") - Calls.count("consumed"), Math::max);
    return 1;
  }

  @SparkUdf(batchSize = 1000)
  static long[] passedOn(long[] x) {
    return x;
  }

  @BeforeEach
  void forgetCalls() {
    Calls.reset();
    FIRST_KEYS.clear();
    THREADS.clear();
  }

  @ParameterizedTest
  @ValueSource(strings = {"try_throttled(id)", "throttled(id)", "try_throttled(id), passedOn(id)"})
  void aServiceThatIsDownFailsTheQueryAndGetsNoBatchTwice(String calls) {
    assertThat(sql.rowError(calls + " FROM range(0, 2000, 1, 1)"))
        .endsWith(
            "throttled: the call for a batch of 100 rows threw java.io.IOException. If that"
                + " exception means a bad row, list it in the annotation: badRows ="
                + " IOException.class.");
    assertThat(FIRST_KEYS).doesNotHaveDuplicates().hasSizeBetween(6, 8);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 100, 255})
  void oneBadRowIsFoundByHalving(int bad) {
    assertThat(
            sql.rows(
                "SELECT count(y), sum(y) FROM (SELECT try_allBut(id, %d) AS y FROM range(0, 256, 1, 1))"
                    .formatted(bad)))
        .isEqualTo("255, " + (255 * 128 - bad));
    assertThat(Calls.take("allBut")).isEqualTo(17);
  }

  @Test
  void aSetUpThatFailsIsTriedOnceInATask() {
    assertThat(sql.rowError("try_afterLogin(id), try_afterLogin(-id) FROM range(0, 2000, 1, 1)"))
        .isEqualTo("try_afterLogin: its set-up threw java.lang.IllegalArgumentException.");
    assertThat(Calls.take("login")).isEqualTo(1);
  }

  private void takeOneRow(String call) {
    assertThat(
            sql.rows(
                "SELECT id FROM range(0, 100, 1, 1) WHERE onceTheNextHasBegun("
                    + call
                    + ") LIMIT 1"))
        .isEqualTo("0");
  }

  @Test
  void aLimitLeavesASharedInstanceWhole() throws IOException, InterruptedException {
    Path file = Files.writeString(UserProject.temporaryFolder().resolve("index"), "x");
    String call = "try_fromIndex('" + file + "', id)";
    queryEnded = new CountDownLatch(1);
    takeOneRow(call);
    queryEnded.countDown();
    Calls.await(() -> Calls.peek("read") == 2);
    assertThat(sql.rows("SELECT count(" + call + ") FROM range(0, 100, 1, 1)")).isEqualTo("100");
  }

  @Test
  void norDoesItCancelItsFutures() {
    takeOneRow("pending(id)");
    assertThat(Pending.ANSWER.complete(1L)).isTrue();
  }

  @Test
  void anInstanceIsClosedWithoutTheInterruptOfItsCall() throws InterruptedException {
    takeOneRow("journalled(id)");
    Calls.await(() -> Calls.peek("closed") + Calls.peek("closed in haste") > 0);
    assertThat(Calls.take("closed")).isEqualTo(1);
  }

  @Test
  void threadsAreStartedOnlyAsNeeded() {
    sql.rows("SELECT sum(transform(array(id), x -> instant(x))[0]) FROM range(0, 1500, 1, 1)");
    assertThat(THREADS).hasSizeLessThan(10);
    THREADS.clear();
    sql.rows("SELECT sum(instant(id)) FROM range(0, 5000, 1, 1)");
    assertThat(THREADS).hasSizeLessThan(200);
    queryEnded = new CountDownLatch(100);
    assertThat(sql.rows("SELECT every(allAtOnce(id)) FROM range(0, 100, 1, 1)")).isEqualTo("true");
  }

  /** Each subquery is an operator of its own, and each would read 64 of these rows ahead. */
  @Test
  void theStepsOfATaskShareItsMemory() {
    String query = "SELECT id AS x, heavyRow(id) AS bytes, rand(1) AS r FROM range(0, 250, 1, 1)";
    for (int i = 0; i < 3; i++) {
      query = "SELECT passedOn(x) AS x, bytes, r + rand(1) AS r FROM (" + query + ")";
    }
    List<String> operators =
        Operators.of(
            Execution.of(sql.spark().sql("SELECT consumed(bytes, x), r FROM (" + query + ")"))
                .plan());
    assertThat(operators).filteredOn("BatchCalls"::equals).hasSize(3);
    assertThat(MOST_ROWS_HELD).hasValueBetween(20, 70);
  }
}
