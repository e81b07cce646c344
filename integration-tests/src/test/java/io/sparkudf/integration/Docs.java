package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads recipes out of the documentation, so that what it shows is what is run. */
final class Docs {
  private Docs() {}

  /** The first block in a language after a heading. */
  static String block(String page, String heading, String language) throws IOException {
    Matcher block =
        Pattern.compile(
                "(?ms)^#+ " + Pattern.quote(heading) + "$.*?^```" + language + "\n(.*?)^```$")
            .matcher(Files.readString(Machine.ROOT.resolve(page)));
    assertThat(block.find()).as("%s has a %s block under '%s'", page, language, heading).isTrue();
    return block.group(1);
  }

  static String warehouse(String heading, String language) throws IOException {
    return block("docs/warehouse.md", heading, language);
  }

  static String deploying(String heading, String language) throws IOException {
    return block("docs/deploying.md", heading, language);
  }

  static String builds(String heading, String language) throws IOException {
    return block("docs/builds.md", heading, language);
  }

  static String testSetUp(String language) throws IOException {
    return block("docs/testing-your-functions.md", "A query on a local session", language);
  }

  static String readme(String language) throws IOException {
    return block("README.md", "sparkudf", language);
  }
}
