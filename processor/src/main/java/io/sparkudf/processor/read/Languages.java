package io.sparkudf.processor.read;

import com.palantir.javapoet.ClassName;
import java.util.stream.Stream;
import javax.lang.model.element.Element;

/** Tells the classes of other languages, whose signatures may not mean in Java what they say. */
public final class Languages {
  private static final ClassName KOTLIN = ClassName.get("kotlin", "Metadata");
  private static final ClassName SCALA = ClassName.get("scala.reflect", "ScalaSignature");

  private Languages() {}

  /** Takes a top-level class, since Scala marks no other. */
  public static boolean isJava(Element type) {
    return Stream.of(KOTLIN, SCALA, SCALA.peerClass("ScalaLongSignature"))
        .noneMatch(marker -> Annotations.has(type, marker));
  }

  /** Recognises a class file, or a stub that kapt has written. */
  static boolean isKotlin(Element type) {
    return Annotations.has(type, KOTLIN);
  }
}
