package io.sparkudf.integration;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;

/** The compilers, each with its warnings on and fatal. */
enum Compiler {
  JAVAC {
    @Override
    Outcome run(Path directory, List<String> arguments) {
      ByteArrayOutputStream output = new ByteArrayOutputStream();
      String[] words = join(LINT, arguments).toArray(String[]::new);
      int status = ToolProvider.getSystemJavaCompiler().run(null, output, output, words);
      return new Outcome(status, output.toString(UTF_8));
    }
  },

  /** In a JVM of its own, where the processor can reach only what its own path holds. */
  JAVAC_17_PROCESS {
    @Override
    Outcome run(Path directory, List<String> arguments) throws IOException, InterruptedException {
      return javac(Machine.JDK, directory, arguments);
    }
  },

  JAVAC_25_PROCESS {
    @Override
    Outcome run(Path directory, List<String> arguments) throws IOException, InterruptedException {
      return javac(Machine.jdk25(), directory, arguments);
    }
  },

  ECLIPSE {
    @Override
    Outcome run(Path directory, List<String> arguments) {
      StringWriter output = new StringWriter();
      PrintWriter writer = new PrintWriter(output);
      String[] words = join(List.of("-failOnWarning"), arguments).toArray(String[]::new);
      boolean succeeded = BatchCompiler.compile(words, writer, writer, null);
      return new Outcome(succeeded ? 0 : 1, output.toString());
    }
  };

  /** Not "options", which calls release 8 obsolete, nor "path", which is about Spark's jars. */
  private static final List<String> LINT =
      List.of("-Xlint:all,-processing,-options,-path", "-Werror");

  abstract Outcome run(Path directory, List<String> arguments)
      throws IOException, InterruptedException;

  private static Outcome javac(Path jdk, Path directory, List<String> arguments)
      throws IOException, InterruptedException {
    List<String> command =
        List.of(jdk.resolve("bin/javac").toString(), "-J-XX:TieredStopAtLevel=1");
    return new Command(directory, join(command, join(LINT, arguments))).run();
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
