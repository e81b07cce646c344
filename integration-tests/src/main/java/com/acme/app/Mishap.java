package com.acme.app;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;

/** What a job can arrange to happen once, in the middle of a task, inside one function. */
enum Mishap {
  /** The call lasts until it is interrupted. */
  HANG,
  /** The executor's JVM ends on the spot. */
  DEATH;

  private static final String PROPERTY = "mishap";

  /**
   * For the later jobs of this thread. Gives the file that exists once it has happened, and then
   * holds the stack.
   */
  File arrange(SparkContext context, String place) {
    File witness = new File(this + " in " + place).getAbsoluteFile();
    context.setLocalProperty(PROPERTY, witness.toString());
    return witness;
  }

  static long at(String place, long n) {
    if (hangs(place, n)) {
      try {
        Thread.sleep(Long.MAX_VALUE);
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
    return n;
  }

  /** Does not return if the executor is to die here. */
  static boolean hangs(String place, long n) {
    TaskContext task = n % 100 == 96 ? TaskContext.get() : null;
    String witness = task == null ? null : task.getLocalProperty(PROPERTY);
    try {
      if (witness == null
          || !witness.endsWith(" in " + place)
          || !new File(witness).createNewFile()) {
        return false;
      }
      Files.writeString(Path.of(witness), Arrays.toString(new Throwable().getStackTrace()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (witness.endsWith(DEATH + " in " + place)) {
      Runtime.getRuntime().halt(1);
    }
    return true;
  }
}
