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
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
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
    new HiddenParts(object, stream.inStream, stream, out, start).claim();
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

  private final class Output extends ObjectOutputStream implements HiddenParts.Written {
    final List<Object> inStream = new ArrayList<>();
    private final Object root;
    private final GraphWriter out;
    private boolean hasRoot;

    /** The objects that a stream could have replaced, but which reached us as they are. */
    private final Set<Object> shown = Collections.newSetFromMap(new IdentityHashMap<>(2));

    private final IdentityHashMap<Object, Boolean> answers = new IdentityHashMap<>(2);
    private boolean isAsking;
    private boolean isNew;

    Output(ByteArrayOutputStream bytes, Object root, GraphWriter out) throws IOException {
      super(bytes);
      this.root = root;
      this.out = out;
      enableReplaceObject(true);
    }

    @Override
    public boolean hasReplaced(Object part) {
      return !shown.contains(part) && holds(part);
    }

    /** Given an object again, a stream refers back to it and shows us nothing. */
    @Override
    public boolean holds(Object part) {
      return answers.computeIfAbsent(
          part,
          unused -> {
            isAsking = true;
            isNew = false;
            try {
              writeObject(part);
            } catch (IOException cannotHaveBeenWritten) {
              return false;
            }
            return !isNew;
          });
    }

    @Override
    @SuppressWarnings({"StringOperationCanBeSimplified", "UnnecessaryStringConstructor"})
    protected @Nullable Object replaceObject(Object part) {
      if (isAsking) {
        isNew = true;
        return null;
      }
      if (SerialForms.isSwapped(part.getClass())) {
        shown.add(part);
      }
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
