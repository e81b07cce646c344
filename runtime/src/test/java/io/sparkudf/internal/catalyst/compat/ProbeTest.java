package io.sparkudf.internal.catalyst.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Capability.class)
record ProbeTest(Capability capability) {
  private static final String ROOT = "io/sparkudf/internal";

  /** A constant of a class file that links to Spark or Scala, as javap prints it. */
  private static final Pattern LINK =
      Pattern.compile(
          "= (Field|Method|InterfaceMethod)ref .*//"
              + " ((?:org/apache/spark|scala)/[\\w/$]+)\\.\"?([^:\"]+)\"?:(\\S+)");

  @Test
  void passesOnTheSparkThatWeCompileAgainst() {
    assertThat(Probe.findMismatch(capability)).isNull();
  }

  /** Run with {@code -Dgoldens.update} to rewrite the lists. */
  @Test
  void checksEveryMemberThatItsPackagesLinkTo() throws Exception {
    Path root =
        Path.of(Probe.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .resolve(ROOT);
    List<Path> classes = new ArrayList<>();
    for (String name : capability.packages()) {
      try (Stream<Path> files = Files.list(root.resolve(name.replace('.', '/')))) {
        files.filter(file -> file.toString().endsWith(".class")).sorted().forEach(classes::add);
      }
    }
    Stream<String> linked =
        LINK.matcher(javap(classes))
            .results()
            .map(
                link ->
                    String.join(
                        " ",
                        link.group(1),
                        link.group(2).replace('/', '.'),
                        link.group(3),
                        link.group(4)));
    Stream<String> own =
        classes.stream()
            .map(
                file ->
                    root.relativize(file)
                        .toString()
                        .replace(File.separatorChar, '.')
                        .replace(".class", ""))
            .filter(name -> !name.matches(".*(\\$\\d+|package-info)"))
            .map(name -> "Own " + name);
    List<String> expected = Stream.concat(linked.distinct().sorted(), own).toList();

    Path list = Path.of("src/main/resources", ROOT, "catalyst/compat", Probe.listOf(capability));
    if (Boolean.getBoolean("goldens.update")) {
      Files.write(list, expected);
    }
    assertThat(Files.readAllLines(list)).hasSizeGreaterThan(3).isEqualTo(expected);
  }

  private static String javap(List<Path> classes) {
    StringWriter listing = new StringWriter();
    PrintWriter out = new PrintWriter(listing);
    String[] arguments =
        Stream.concat(Stream.of("-v", "-p"), classes.stream().map(Path::toString))
            .toArray(String[]::new);
    assertThat(ToolProvider.findFirst("javap").orElseThrow().run(out, out, arguments)).isZero();
    return listing.toString();
  }
}
