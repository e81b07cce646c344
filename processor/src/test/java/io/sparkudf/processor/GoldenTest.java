package io.sparkudf.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pins the generated sources. Run with {@code -Dgoldens.update} to rewrite them. */
class GoldenTest {
  private static final Path GOLDENS = Path.of("src/test/resources/goldens");

  @ParameterizedTest
  @CsvSource({
    "People, 8, PeopleUdfs",
    "People, 8, Udfs",
    "Maps, 17, MapsUdfs",
    "Shapes, 17, ShapesUdfs",
    "Statistics, 8, StatisticsUdfs",
    "Services, 8, ServicesUdfs"
  })
  void generatedSourceIsAsReviewed(String input, int release, String output) throws IOException {
    JavaFileObject source = Javac.file(Files.readString(GOLDENS.resolve(input + ".in.txt")));
    String generated = Javac.compile(release, List.of(source)).generated("com.acme." + output);
    assertGolden(output + ".txt", generated);
  }

  /** The integration tests run this module on PySpark, and check its types. */
  @Test
  void thePythonModuleIsAsReviewed() throws IOException {
    String source = Files.readString(GOLDENS.resolve("Kinds.in.txt"));
    assertGolden("acme_udfs.py", Javac.compile(source).resource("acme_udfs.py"));
  }

  @Test
  void theManualQuotesTheGoldenFiles() throws IOException {
    String goldens =
        Files.readString(GOLDENS.resolve("Maps.in.txt"))
            + Files.readString(GOLDENS.resolve("MapsUdfs.txt"));
    Path page = Path.of(System.getProperty("project.root"), "docs", "generated-code.md");
    assertThat(Pattern.compile("(?s)```java\n(.*?)```").matcher(Files.readString(page)).results())
        .isNotEmpty()
        .allSatisfy(block -> assertThat(goldens).containsIgnoringWhitespaces(block.group(1)));
  }

  private static void assertGolden(String file, String generated) throws IOException {
    Path golden = GOLDENS.resolve(file);
    if (Boolean.getBoolean("goldens.update")) {
      Files.writeString(golden, generated);
    }
    assertThat(generated).isEqualTo(Files.readString(golden));
  }
}
