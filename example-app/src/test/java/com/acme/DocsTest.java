package com.acme;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Java in the manual is quoted from this module, whose tests run it. */
class DocsTest {
  private static final Path ROOT = Path.of(System.getProperty("project.root"));
  private static final Pattern JAVA_BLOCK = Pattern.compile("(?s)```java\n(.*?)```");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "docs/aggregates.md",
        "docs/batches.md",
        "docs/how-to.md",
        "docs/migrating.md",
        "docs/reference.md",
        "docs/testing-your-functions.md",
        "docs/table-functions.md",
        "docs/types.md",
        "docs/generic-functions.md"
      })
  void everyParagraphOfCodeIsInOurSources(String page) throws IOException {
    StringBuilder sources = new StringBuilder();
    try (Stream<Path> files = Files.walk(Path.of("src"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
        sources.append(withoutSpace(Files.readString(file)));
      }
    }
    List<String> paragraphs =
        JAVA_BLOCK
            .matcher(Files.readString(ROOT.resolve(page)))
            .results()
            .flatMap(block -> Stream.of(block.group(1).split("\n\n", -1)))
            .toList();

    assertThat(paragraphs).isNotEmpty();
    assertThat(
            paragraphs.stream().filter(paragraph -> sources.indexOf(withoutSpace(paragraph)) < 0))
        .isEmpty();
  }

  private static String withoutSpace(String code) {
    return code.replaceAll("(?m)(^|\\s)// .*$", "").replaceAll("\\s", "");
  }
}
