package io.sparkudf.processor;

import java.util.List;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;

/**
 * What one round of annotation processing brings.
 *
 * @param types the classes, nested ones included, that we did not generate
 * @param owners those of the {@code types} that have functions
 * @param generated the classes that we generated in the round before
 * @param refused the top-level classes that may have no functions but do, which are not among the
 *     {@code types}
 */
record Round(
    List<PackageElement> packages,
    List<TypeElement> types,
    List<TypeElement> owners,
    List<TypeElement> generated,
    List<TypeElement> refused,
    boolean isLast) {}
