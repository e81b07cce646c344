package io.sparkudf.processor.model;

import com.palantir.javapoet.ClassName;

/**
 * Where a compilation's registry goes.
 *
 * @param placedBy the class or package whose {@code @UdfRegistry} says so; empty by default
 */
public record Registry(ClassName name, String placedBy) {}
