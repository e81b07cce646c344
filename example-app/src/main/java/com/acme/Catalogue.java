package com.acme;

import io.sparkudf.SparkUdf;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Functions that wait on a web service. */
final class Catalogue {
  private final HttpClient http = HttpClient.newHttpClient();
  private final URI service;

  Catalogue(URI service) {
    this.service = service;
  }

  @SparkUdf(concurrency = 32, tryVariant = true)
  String productName(long id) throws IOException, InterruptedException {
    return bodyOf(http.send(get("names/" + id), BodyHandlers.ofString()));
  }

  @SparkUdf(concurrency = 200)
  CompletableFuture<String> productReview(long id) {
    return http.sendAsync(get("reviews/" + id), BodyHandlers.ofString())
        .thenApply(Catalogue::bodyOf);
  }

  private HttpRequest get(String path) {
    return HttpRequest.newBuilder(service.resolve(path)).timeout(Duration.ofSeconds(10)).build();
  }

  private static String bodyOf(HttpResponse<String> response) {
    if (response.statusCode() == 404) {
      throw new IllegalArgumentException("There is no such product");
    }
    if (response.statusCode() != 200) {
      throw new IllegalStateException("The service answered " + response.statusCode());
    }
    return response.body();
  }
}
