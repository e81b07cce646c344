package io.sparkudf.integration;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Small jobs on files. */
final class Disk {
  private Disk() {}

  static Path write(Path file, String content) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, content);
  }

  /** Writes a Java source where its package and its first type's name say. */
  static Path writeSource(Path root, String source) throws IOException {
    Matcher name =
        Pattern.compile("(?s)package ([\\w.]+);(?:.*?\\b(?:class|record|interface|enum) (\\w+))?")
            .matcher(source);
    assertThat(name.find()).as(source).isTrue();
    String file = Objects.requireNonNullElse(name.group(2), "package-info") + ".java";
    return write(root.resolve(name.group(1).replace('.', '/')).resolve(file), source);
  }

  static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  static List<Path> filesUnder(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  /** The text of each file under a folder, by its relative path. */
  static Map<String, String> textsUnder(Path folder) throws IOException {
    Map<String, String> texts = new TreeMap<>();
    for (Path file : filesUnder(folder)) {
      texts.put(folder.relativize(file).toString(), Files.readString(file));
    }
    return texts;
  }

  /** Deletes links, and never what they point to. */
  static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (Path child : list(path)) {
        delete(child);
      }
    }
    Files.deleteIfExists(path);
  }

  static String searchPath(List<Path> entries) {
    return entries.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }
}
