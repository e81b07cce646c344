package com.acme.howto;

import io.sparkudf.SparkUdf;
import io.sparkudf.SqlDecimal;
import io.sparkudf.SqlName;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.apache.spark.broadcast.Broadcast;

/** The functions of the page "How do I…?". */
final class Recipes {
  private Recipes() {}

  @SparkUdf(
      order = {"value", "regex"},
      skipNulls = true)
  static Function<String, Long> countMatches(String regex) {
    Pattern pattern = Pattern.compile(regex);
    return text -> pattern.matcher(text).results().count();
  }

  record Place(String city, @SqlName("country_code") String countryCode) {}

  @SparkUdf(skipNulls = true)
  static Place place(String address) {
    String[] parts = address.split(", ", 2);
    return new Place(parts[0], parts[1]);
  }

  @SparkUdf(skipNulls = true)
  static String greet(String name, Optional<String> title) {
    return "Dear " + title.map(t -> t + " ").orElse("") + name;
  }

  @SparkUdf(skipNulls = true)
  @SqlDecimal(precision = 12, scale = 2)
  static BigDecimal gross(BigDecimal net) {
    return net.multiply(new BigDecimal("1.19"));
  }

  static final class Lines implements AutoCloseable {
    private final RandomAccessFile file;

    Lines(String path) throws IOException {
      file = new RandomAccessFile(path, "r");
    }

    @SparkUdf
    String lineAt(long offset) throws IOException {
      file.seek(offset);
      return file.readLine();
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }

  private static final Map<String, Set<String>> WORDS = new ConcurrentHashMap<>();

  @SparkUdf(skipNulls = true)
  static Predicate<String> isListed(String path) {
    return WORDS.computeIfAbsent(path, Recipes::loadWords)::contains;
  }

  private static Set<String> loadWords(String path) {
    try {
      return Set.copyOf(Files.readAllLines(Path.of(path)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @SparkUdf
  static Function<String, String> translated(Broadcast<Map<String, String>> dictionary) {
    return dictionary.value()::get;
  }

  @SparkUdf(skipNulls = true)
  static UnaryOperator<String> pseudonym(String keyFile) throws IOException {
    byte[] key = Files.readAllBytes(Path.of(keyFile));
    return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key)::hmacHex;
  }

  @SparkUdf(name = "host_of", pure = true, skipNulls = true)
  static String hostOf(String url) {
    return URI.create(url).getHost();
  }

  @SparkUdf(deterministic = false)
  static UUID newId() {
    return UUID.randomUUID();
  }
}
