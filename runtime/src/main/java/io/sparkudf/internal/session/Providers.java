package io.sparkudf.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sparkudf.internal.UdfProvider;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import org.slf4j.LoggerFactory;

/** Finds the generated classes on the class path. */
public final class Providers {
  private static final String SERVICES = "META-INF/services/" + UdfProvider.class.getName();

  /** The processor leaves a file here for each annotated class. */
  private static final String INDEX = "META-INF/sparkudf/classes/";

  private Providers() {}

  static List<UdfProvider> onClassPath() {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    List<UdfProvider> providers = new ArrayList<>();
    ServiceLoader.load(UdfProvider.class, loader).forEach(providers::add);
    if (providers.isEmpty()) {
      LoggerFactory.getLogger("io.sparkudf")
          .warn(
              "The extension found no @SparkUdf functions. Add their jar with --jars, unless only"
                  + " CREATE FUNCTION is to load it.");
    }
    try {
      for (URL services : Collections.list(loader.getResources(SERVICES))) {
        requireMerged(services);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return providers;
  }

  /** The provider in the companion that a generated class is nested in. */
  static UdfProvider beside(Class<?> generated) {
    String name = generated.getEnclosingClass().getName() + "$ServiceProvider";
    try {
      return Class.forName(name, true, generated.getClassLoader())
          .asSubclass(UdfProvider.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new ServiceConfigurationError(name, e);
    }
  }

  /** A companion makes its checks as it is initialised; a class inside it does not. */
  public static void initialiseCompanionOf(Object generated) {
    Class<?> companion = generated.getClass().getEnclosingClass();
    try {
      Class.forName(companion.getName(), true, companion.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * By default a shaded jar keeps one library's list of services, and silently drops the others.
   */
  private static void requireMerged(URL services) throws IOException {
    URLConnection connection = services.openConnection();
    if (!(connection instanceof JarURLConnection)) {
      return;
    }
    connection.setUseCaches(false);
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(connection.getInputStream(), UTF_8))) {
      JarFile jar = ((JarURLConnection) connection).getJarFile();
      long classes =
          jar.stream()
              .filter(entry -> !entry.isDirectory() && entry.getName().startsWith(INDEX))
              .count();
      long listed = lines.lines().filter(line -> !line.trim().isEmpty()).count();
      if (listed < classes) {
        throw new IllegalStateException(
            jar.getName()
                + " has "
                + classes
                + " classes with functions, but lists only "
                + listed
                + ". Merge its META-INF/services files: in Maven's shade plug-in, add"
                + " ServicesResourceTransformer.");
      }
    }
  }
}
