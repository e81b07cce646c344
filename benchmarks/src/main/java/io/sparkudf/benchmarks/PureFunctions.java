package io.sparkudf.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sparkudf.SparkUdf;
import java.net.URI;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;

/** The methods of {@link PureWorkloads}, each with and without {@code pure}. */
final class PureFunctions {
  private static final int HASH_ROUNDS = 58;

  private PureFunctions() {}

  @SparkUdf
  static long plusOne(long x) {
    return x + 1;
  }

  @SparkUdf(pure = true)
  static long purePlusOne(long x) {
    return plusOne(x);
  }

  @SparkUdf(skipNulls = true)
  static String scheme(String url) {
    return url.substring(0, url.indexOf(':'));
  }

  @SparkUdf(skipNulls = true, pure = true)
  static String pureScheme(String url) {
    return scheme(url);
  }

  @SparkUdf(skipNulls = true)
  static String host(String url) {
    return URI.create(url).getHost();
  }

  @SparkUdf(skipNulls = true, pure = true)
  static String pureHost(String url) {
    return host(url);
  }

  @SparkUdf(skipNulls = true, cacheSize = 10_000)
  static String cachedHost(String url) {
    return host(url);
  }

  @SparkUdf(skipNulls = true)
  static String pseudonym(String url) {
    byte[] bytes = URI.create(url).normalize().toString().getBytes(UTF_8);
    MessageDigest sha = DigestUtils.getSha256Digest();
    for (int round = 0; round < HASH_ROUNDS; round++) {
      bytes = sha.digest(bytes);
    }
    return HexFormat.of().formatHex(bytes, 0, 8);
  }

  @SparkUdf(skipNulls = true, pure = true)
  static String purePseudonym(String url) {
    return pseudonym(url);
  }
}
