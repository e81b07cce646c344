package io.sparkudf.internal.state;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link GraphWriter} wrote. */
@SuppressWarnings("ReferenceEquality")
final class GraphReader {
  /**
   * A comparator may read a container that is filled after its own, which then needs another turn.
   */
  private static final int TURNS = 8;

  final Source source;
  private final Forms forms;
  private final Object aggregate;
  private final List<@Nullable Object> objects = new ArrayList<>();

  /** Each field has the position of its first object. */
  private final int[] starts;

  private final List<Form> named = new ArrayList<>();
  private final List<LateFill> lateFills = new ArrayList<>();
  private final BitSet referredTo = new BitSet(0);
  private String field = "";
  private int current;

  GraphReader(Forms forms, Object aggregate, Source source, int fieldCount) {
    this.forms = forms;
    this.aggregate = aggregate;
    this.source = source;
    this.starts = new int[fieldCount];
  }

  void startField(int index, StoredField stored) {
    starts[index] = objects.size();
    field = stored.step;
    named.clear();
  }

  @Nullable Object read(String step) throws Throwable {
    return read(step, null);
  }

  /** {@code reusable} is given the contents if it is of the stored class, and its form can. */
  @Nullable Object read(String step, @Nullable Object reusable) throws Throwable {
    try {
      return readTagged(reusable);
    } catch (Unstorable e) {
      throw e.under(step);
    } catch (ClassNotFoundException e) {
      throw new Unstorable("held a " + e.getMessage() + ", a class that is gone. " + Stamp.UNDO)
          .under(step);
    }
  }

  private @Nullable Object readTagged(@Nullable Object reusable) throws Throwable {
    int tag = source.size();
    switch (tag) {
      case GraphWriter.NULL:
        return null;
      case GraphWriter.REFERENCE:
        int position = starts[source.size()] + source.size();
        referredTo.set(position);
        return objects.get(position);
      case GraphWriter.AGGREGATE:
        return aggregate;
      case GraphWriter.LANDMARK:
        return forms.landmarks.find(Landmark.read(source));
      case GraphWriter.CANONICAL:
        Landmark name = Landmark.read(source);
        return forms.landmarks.canonical(name, formOf(source.size()).read(this, null));
      default:
        Form form = formOf(tag);
        return form.hasOnlyValues() ? form.read(this, null) : readNew(form, reusable);
    }
  }

  private Object readNew(Form form, @Nullable Object reusable) throws Throwable {
    int holder = current;
    int position = reserve();
    current = position;
    Object object = form.read(this, isOwn(reusable, form) ? reusable : null);
    current = holder;
    if (form.isValue(object)) {
      objects.remove(position);
    } else {
      objects.set(position, object);
    }
    return object;
  }

  /** Whether an object that the constructor gave the aggregate is of the form, and its alone. */
  private boolean isOwn(@Nullable Object object, Form form) {
    if (object == null || object.getClass() != form.type) {
      return false;
    }
    Map<Object, Landmark> shared = forms.landmarks.of(form.type);
    return shared == null || !shared.containsKey(object);
  }

  private Form formOf(int tag) throws Throwable {
    if (tag == GraphWriter.NAMED) {
      named.add(forms.named(source.bytes()));
      return named.get(named.size() - 1);
    }
    int index = tag - Forms.FIRST_TAG;
    return index % 3 == Forms.NAMED_EARLIER ? named.get(index / 3) : forms.ofTag(tag);
  }

  /** Makes the current object known to its parts. */
  void created(Object object) {
    objects.set(current, object);
  }

  /** The position that the next object will have. */
  int position() {
    return objects.size();
  }

  int reserve() {
    objects.add(null);
    return objects.size() - 1;
  }

  void set(int position, @Nullable Object object) {
    objects.set(position, object);
  }

  /**
   * Lets a copy stand for an object that was read since {@code start}, if nothing else holds it.
   */
  boolean replace(@Nullable Object object, @Nullable Object copy, int start) {
    for (int i = start; i < objects.size(); i++) {
      if (objects.get(i) == object) {
        objects.set(i, copy);
        return !referredTo.get(i) && lateFills.stream().allMatch(fill -> fill.container < start);
      }
    }
    return false;
  }

  void fillLater(Runnable fill, BooleanSupplier isRight) {
    lateFills.add(new LateFill(current, field, fill, isRight));
  }

  /** Fills the containers that had to wait, again and again until each holds what it should. */
  void finish() {
    List<LateFill> wrong = lateFills;
    for (int turn = 0; !wrong.isEmpty(); turn++) {
      if (turn == TURNS) {
        throw ContainerForm.lostKeys().under(wrong.get(0).field);
      }
      wrong.forEach(LateFill::run);
      wrong = lateFills.stream().filter(fill -> !fill.isRight()).collect(toList());
    }
  }

  /** The user's hashCode or comparator may throw while what it reads is still empty. */
  private static final class LateFill {
    final int container;
    final String field;
    private final Runnable fill;
    private final BooleanSupplier check;
    private boolean hasRun;

    LateFill(int container, String field, Runnable fill, BooleanSupplier check) {
      this.container = container;
      this.field = field;
      this.fill = fill;
      this.check = check;
    }

    void run() {
      try {
        fill.run();
        hasRun = true;
      } catch (RuntimeException notYet) {
        hasRun = false;
      }
    }

    boolean isRight() {
      try {
        return hasRun && check.getAsBoolean();
      } catch (RuntimeException notYet) {
        return false;
      }
    }
  }
}
