package com.acme.app;

import io.sparkudf.SparkUdf;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.spark.TaskContext;

/** Holds an open file, which cannot be serialised. Each instance leaves its history in it. */
public final class Ledger implements AutoCloseable {
  private final Writer history;
  private final Path folder;

  public Ledger(String folder) throws IOException {
    this.folder = Path.of(folder);
    history =
        Files.newBufferedWriter(
            this.folder.resolve("task-" + TaskContext.get().taskAttemptId()),
            StandardOpenOption.CREATE_NEW);
    history.write("opened");
  }

  @SparkUdf
  public long book(long amount) {
    if (amount < 0) {
      throw new IllegalArgumentException("overdrawn");
    }
    return amount;
  }

  /** Takes its executor down at row 250, the first time only. */
  @SparkUdf
  public long bookOrDie(long amount) throws IOException {
    if (amount == 250 && folder.resolve("died").toFile().createNewFile()) {
      Runtime.getRuntime().halt(1);
    }
    return amount;
  }

  @Override
  public void close() throws IOException {
    // A second close fails here.
    history.write(" closed");
    history.close();
  }
}
