package io.sparkudf.processor.model;

import com.palantir.javapoet.NameAllocator;

/** The names of the parameters and local variables of one generated method. */
public final class Variables {
  private final NameAllocator names = new NameAllocator();

  /** Returns a valid name that is not in use yet, as like the wanted one as can be. */
  public String take(String wanted) {
    // Without a tag of ours, the allocator would draw a random UUID.
    return names.newName(wanted, new Object());
  }
}
