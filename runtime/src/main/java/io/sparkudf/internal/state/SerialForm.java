package io.sparkudf.internal.state;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamException;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.jspecify.annotations.Nullable;

/**
 * A class with a serial form of its own. What that form writes is split in two. Objects that have
 * such a form too stay in its stream, since they may refer to one another. All others are stored
 * ahead of the stream by their own rules, and an empty string marks the place of each.
 */
@SuppressWarnings({"BanSerializableRead", "ReferenceEquality"}) // The bytes are the query's own.
final class SerialForm extends Form {
  private static final int END = 0;
  private static final int AHEAD = 1;
  private static final int IN_STREAM = 2;

  private final Forms forms;

  /** The transient fields that the form leaves out. */
  private final Field[] uncovered;

  /**
   * The other fields that it leaves out, such as a plain superclass's, which are stored beside it.
   */
  private final StoredField[] beside;

  /** An inner class's reference to its outer instance, which its serial form only passes on. */
  private final Field[] outer;

  SerialForm(Class<?> type, List<Field> uncovered, Forms forms) {
    super(type);
    this.forms = forms;
    this.uncovered = uncovered.stream().filter(Classes::isTransient).toArray(Field[]::new);
    this.beside =
        StoredField.of(
            uncovered.stream()
                .filter(field -> !Classes.isTransient(field))
                .sorted(comparing(Field::getName)));
    this.outer =
        Stream.of(Classes.fieldsOf(type))
            .filter(field -> field.isSynthetic() && field.getName().startsWith("this$"))
            .toArray(Field[]::new);
  }

  /** Whether the stream is all that is stored. */
  boolean isComplete() {
    return beside.length == 0;
  }

  @Override
  String layout() {
    return StoredField.layoutOf(beside);
  }

  @Override
  void write(Object object, GraphWriter out) throws Throwable {
    FieldsForm.requireEmpty(uncovered, object);
    int start = out.clock();
    for (StoredField field : beside) {
      field.write(object, out);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
    Output stream = new Output(bytes, object, out);
    try {
      stream.writeObject(object);
      // The reader learns from this which objects the rest of the state may refer to.
      for (Object inner : stream.inStream.toArray()) {
        stream.writeObject(inner);
      }
      stream.flush();
    } catch (InState.Thrown e) {
      throw requireNonNull(e.getCause());
    } catch (ObjectStreamException e) {
      throw Unstorable.holding(
          type,
          "whose serial form threw " + e.getClass().getName() + ". " + Unstorable.USE_ADAPTERS);
    }
    out.sink.unsigned(END);
    out.sink.bytes(bytes.toByteArray());
    stream.inStream.forEach(out::close);
    claimHiddenParts(object, stream.inStream, out, start);
  }

  /**
   * The form may store a part as no more than its contents, as a library's list does its array.
   * Another holder of that part, such as a view, would then come back with a copy.
   */
  private void claimHiddenParts(Object object, List<Object> inStream, GraphWriter out, int start) {
    Deque<Object> hidden = new ArrayDeque<>();
    BiConsumer<Object, Object> claim =
        (step, part) -> {
          if (part != object && out.claim(part, type, start) && !isLookedUp(step, part)) {
            hidden.add(part);
          }
        };
    // The JDK's containers give the stream each element, unless that puts another in its place.
    BiConsumer<Object, Object> claimUnlessGiven =
        (step, part) -> {
          if (step instanceof Field || SerialForms.isSwapped(part.getClass())) {
            claim.accept(step, part);
          }
        };
    Parts.forEach(object, claimUnlessGiven);
    inStream.forEach(inner -> Parts.forEach(inner, claimUnlessGiven));
    while (!hidden.isEmpty()) {
      Parts.forEach(hidden.remove(), claim);
    }
  }

  /**
   * A stream calls {@code writeReplace} before it shows us an object, so a hidden part has gone by
   * its own serial form. One that leaves out fields is right only if it finds the same object
   * again, as a time zone's does. That of a {@code JsonNode} would bring back other numbers.
   */
  private boolean isLookedUp(Object step, Object part) {
    boolean isCachedView =
        step instanceof Field
            && Classes.isTransient((Field) step)
            && (part instanceof Collection || part instanceof Map);
    if (isCachedView || !SerialForms.isReplacedByLess(part.getClass())) {
      return false;
    }
    if (SerializationUtils.clone((Serializable) part) != part) {
      throw Unstorable.holding(
          type,
          "whose serial form may not cover the fields of a "
              + part.getClass().getName()
              + " in it. Keep that in a plain class or one of the JDK's usual containers");
    }
    return true;
  }

  @Override
  Object read(GraphReader in, @Nullable Object reusable) throws Throwable {
    @Nullable Object[] values = new Object[beside.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = beside[i].read(in, null);
    }
    Deque<Object> ahead = new ArrayDeque<>();
    List<Integer> inStream = new ArrayList<>();
    for (int kind = in.source.size(); kind != END; kind = in.source.size()) {
      if (kind == AHEAD) {
        ahead.add(requireNonNull(in.read("[]")));
      } else {
        inStream.add(in.reserve());
      }
    }
    try (Input stream = new Input(in.source.bytes(), ahead)) {
      Object object = stream.readObject();
      for (int position : inStream) {
        in.set(position, stream.readObject());
      }
      for (int i = 0; i < values.length; i++) {
        assign(beside[i], object, values[i]);
      }
      return object;
    } catch (InvalidClassException e) {
      throw Unstorable.holding(type, "whose serial form has changed. " + Stamp.UNDO);
    }
  }

  /** The class's own code may have made another object for the field, and built on that one. */
  private void assign(StoredField stored, Object object, @Nullable Object value)
      throws IllegalAccessException {
    Object made = stored.field.get(object);
    if (made != null
        && made != value
        && !(made instanceof Comparator)
        && Parts.isMutable(made)
        && Classes.transientFieldsOf(type).length > 0) {
      throw Unstorable.holding(
          type,
          "whose serial form may not cover "
              + stored.field.getName()
              + ". "
              + Unstorable.USE_ADAPTERS);
    }
    stored.field.set(object, value);
  }

  private final class Output extends ObjectOutputStream {
    final List<Object> inStream = new ArrayList<>();
    private final Object root;
    private final GraphWriter out;
    private boolean hasRoot;

    Output(ByteArrayOutputStream bytes, Object root, GraphWriter out) throws IOException {
      super(bytes);
      this.root = root;
      this.out = out;
      enableReplaceObject(true);
    }

    @Override
    @SuppressWarnings({"StringOperationCanBeSimplified", "UnnecessaryStringConstructor"})
    protected Object replaceObject(Object part) {
      if (!hasRoot) {
        // This is the object itself, or what it has written in its place.
        hasRoot = true;
        return part;
      }
      try {
        Form form = forms.of(part.getClass());
        if (form instanceof SerialForm
            && ((SerialForm) form).isComplete()
            && out.open(part, form)) {
          keepInStream(part, (SerialForm) form);
          return part;
        }
        out.sink.unsigned(AHEAD);
        if (out.writeAndTellIfOpen(part, "[]")
            && Stream.of(outer).noneMatch(field -> Classes.get(field, root) == part)) {
          throw GraphWriter.cycleThrough(type);
        }
      } catch (RuntimeException | Error e) {
        throw e;
      } catch (Throwable e) {
        throw InState.PLACE.threw(e);
      }
      // The stream writes one string only once.
      return new String("");
    }

    private void keepInStream(Object part, SerialForm form) {
      FieldsForm.requireEmpty(form.uncovered, part);
      if (root.getClass().getName().startsWith("java.util.Collections$")
          && part.getClass().getName().startsWith("java.util.EnumSet$")) {
        throw Unstorable.holding(
            type, "which hides an EnumSet that may have other holders. Keep the EnumSet itself");
      }
      out.sink.unsigned(IN_STREAM);
      inStream.add(part);
    }
  }

  private final class Input extends ObjectInputStream {
    private final Deque<Object> ahead;

    Input(byte[] bytes, Deque<Object> ahead) throws IOException {
      super(new ByteArrayInputStream(bytes));
      this.ahead = ahead;
      enableResolveObject(true);
    }

    @Override
    protected @Nullable Object resolveObject(Object part) {
      return part instanceof String ? ahead.remove() : part;
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass stored)
        throws IOException, ClassNotFoundException {
      try {
        return forms.load(stored.getName());
      } catch (ClassNotFoundException e) {
        // The JDK knows the primitive types, which no loader does.
        return super.resolveClass(stored);
      }
    }
  }
}
