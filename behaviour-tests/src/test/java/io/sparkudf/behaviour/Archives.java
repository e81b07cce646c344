package io.sparkudf.behaviour;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** The archives of checkpoints that {@code write-old-checkpoints} has made. */
final class Archives {
  private Archives() {}

  /** Gives a new folder with one checkpoint, for {@link FileStreams}. */
  static Path unpack(String archive, Enum<?> checkpoint) throws IOException {
    Path folder = UserProject.temporaryFolder();
    String prefix = checkpoint + "/";
    try (ZipInputStream zip =
        new ZipInputStream(Archives.class.getResourceAsStream("/" + archive))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (entry.getName().startsWith(prefix) && !entry.isDirectory()) {
          Path file = folder.resolve(entry.getName().substring(prefix.length()));
          Files.createDirectories(file.getParent());
          Files.copy(zip, file);
          if (entry.getName().contains("/sources/")) {
            Files.writeString(
                file,
                Files.readString(file)
                    .replace("file:///input/" + prefix, folder.toUri().toString()));
          }
        }
      }
    }
    return folder;
  }
}
