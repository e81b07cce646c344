package io.sparkudf.internal.direct;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProbeTest {
  private static final Path PACKAGE = Path.of("io/sparkudf/internal/direct");
  private static final Path LIST =
      Path.of("src/main/resources").resolve(PACKAGE).resolve(Probe.MEMBERS);

  /** A constant of a class file that links to Spark or Scala, as javap prints it. */
  private static final Pattern LINK =
      Pattern.compile(
          "= (Field|Method|InterfaceMethod)ref .*//"
              + " ((?:org/apache/spark|scala)/[\\w/$]+)\\.\"?([^:\"]+)\"?:(\\S+)");

  @Test
  void passesOnTheSparkThatWeCompileAgainst() {
    assertThat(Probe.findMismatch()).isNull();
  }

  /** Run with {@code -Dgoldens.update} to rewrite the list. */
  @Test
  void checksEveryMemberThatTheDirectPathLinksTo() throws IOException {
    StringWriter listing = new StringWriter();
    try (Stream<Path> files = Files.list(Path.of("target/classes").resolve(PACKAGE))) {
      String[] arguments =
          Stream.concat(
                  Stream.of("-v", "-p"),
                  files.map(Path::toString).filter(file -> file.endsWith(".class")))
              .toArray(String[]::new);
      assertThat(
              ToolProvider.findFirst("javap")
                  .orElseThrow()
                  .run(new PrintWriter(listing), new PrintWriter(listing), arguments))
          .isZero();
    }
    List<String> linked =
        LINK.matcher(listing.toString())
            .results()
            .map(
                link ->
                    String.join(
                        " ",
                        link.group(1),
                        link.group(2).replace('/', '.'),
                        link.group(3),
                        link.group(4)))
            .distinct()
            .sorted()
            .toList();
    if (Boolean.getBoolean("goldens.update")) {
      Files.write(LIST, linked);
    }
    assertThat(Files.readAllLines(LIST)).hasSizeGreaterThan(100).isEqualTo(linked);
  }
}
