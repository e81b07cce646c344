package com.acme.howto;

import static java.util.stream.Collectors.joining;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RateLimiter;
import dev.failsafe.RetryPolicy;
import io.sparkudf.SparkUdf;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;

final class Prices {
  private final HttpClient http = HttpClient.newHttpClient();
  private final URI service;
  private final FailsafeExecutor<String> patiently;

  Prices(URI service, int requestsPerSecond) {
    this.service = service;
    this.patiently =
        Failsafe.with(
            RetryPolicy.<String>builder()
                .handle(IOException.class)
                .withBackoff(Duration.ofMillis(100), Duration.ofSeconds(20))
                .withJitter(0.5)
                .withMaxAttempts(10)
                .build(),
            RateLimiter.<String>smoothBuilder(requestsPerSecond, Duration.ofSeconds(1))
                .withMaxWaitTime(Duration.ofMinutes(5))
                .build());
  }

  @SparkUdf(shared = true, batchSize = 25, concurrency = 4, skipNulls = true, tryVariant = true)
  List<Long> priceOf(List<Long> ids) {
    String request = ids.stream().map(String::valueOf).collect(joining("\n"));
    return patiently.get(() -> post(request)).lines().map(Long::valueOf).toList();
  }

  private String post(String body) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(service)
            .timeout(Duration.ofSeconds(10))
            .POST(BodyPublishers.ofString(body))
            .build();
    HttpResponse<String> response = http.send(request, BodyHandlers.ofString());
    return switch (response.statusCode()) {
      case 200 -> response.body();
      case 400 -> throw new IllegalArgumentException("An id is not valid");
      case 429, 502, 503, 504 -> throw new IOException("HTTP " + response.statusCode());
      default -> throw new IllegalStateException("HTTP " + response.statusCode());
    };
  }
}
