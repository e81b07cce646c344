package io.sparkudf.processor.read;

import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Limits;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Struct;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Reads each struct once, and stops at one that contains itself or is too large. */
final class StructCache {
  private record Key(TypeName type, Direction direction) {}

  private final Map<Key, ClassAssumptions.Collected<Struct>> known = new HashMap<>();
  private final Deque<TypeName> enclosing = new ArrayDeque<>();
  private int readings;

  /** How often a struct has met one further out than itself. */
  private int cycles;

  ClassAssumptions.Collected<Struct> get(
      TypeName type, Direction direction, Supplier<ClassAssumptions.Collected<Struct>> reader) {
    if (enclosing.contains(type)) {
      cycles += type.equals(enclosing.peek()) ? 0 : 1;
      throw Unusable.because(Message.RECURSIVE_TYPE, type);
    }
    Key key = new Key(type, direction);
    ClassAssumptions.Collected<Struct> struct = known.get(key);
    if (struct != null) {
      return struct;
    }
    readings = enclosing.isEmpty() ? 1 : readings + 1;
    if (enclosing.size() == Limits.NESTING || readings > Limits.FIELDS_IN_A_TYPE) {
      throw Unusable.tooLarge();
    }
    int cyclesBefore = cycles;
    enclosing.push(type);
    try {
      struct = reader.get();
    } finally {
      enclosing.pop();
    }
    // Which computed getter of a cycle is left out depends on where the cycle is entered.
    if (cycles == cyclesBefore) {
      known.put(key, struct);
    }
    return struct;
  }
}
