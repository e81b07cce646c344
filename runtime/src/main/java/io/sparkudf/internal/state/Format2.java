package io.sparkudf.internal.state;

import io.sparkudf.internal.spi.AggregateBody;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores an aggregate's instances field for field. A field whose bytes equal those of a new
 * instance is left to the constructor, so that a constant is not stored for each group.
 */
final class Format2 {
  private static final int AS_NEW = 0;
  private static final int STORED = 1;

  private final Forms forms;
  private final StoredField[] fields;
  private final StoredField[] settings;

  /** Each setting has the value on which two new instances agree, or else an object of its own. */
  private final @Nullable Object[] usualSettings;

  /** Each field has the bytes on which two new instances agree, however they got the constants. */
  private final List<List<byte[]>> asNew = new ArrayList<>();

  /** Whether a transient field may be a view of what the constructor has put into another. */
  private final boolean hasViews;

  private boolean hasEntangledFields;

  Format2(AggregateBody body, GroupFactory factory, Variables variables) throws Throwable {
    Class<?> aggregate = body.signature().owner();
    Class<?> parent = Classes.parentThatHidesState(aggregate);
    if (parent != null) {
      throw new Unstorable(
          "inherits fields from " + parent.getName() + ". Keep an object of that class in a field");
    }
    ClassNames names = new ClassNames(aggregate);
    Landmarks landmarks = new Landmarks(factory.one, factory.other, factory.shared, names);
    this.forms = new Forms(new DeclaredClasses(body), names, landmarks, variables);
    this.fields = StoredField.of(DeclaredClasses.stateOf(aggregate));
    this.settings = StoredField.of(DeclaredClasses.settingsOf(aggregate));
    this.usualSettings = new Object[settings.length];
    for (int i = 0; i < settings.length; i++) {
      Object value = settings[i].field.get(factory.one);
      usualSettings[i] =
          Objects.equals(value, settings[i].field.get(factory.other)) ? value : new Object();
    }
    this.hasViews = Parts.hasViews(factory.one, factory.other);
    Stream.of(fields).forEach(field -> asNew.add(new ArrayList<>()));
    learn(factory.one, factory.other);
  }

  private void learn(Object one, Object other) throws Throwable {
    Written first = DeepStack.ifNeeded(depth -> new Written(one, depth));
    Written second = DeepStack.ifNeeded(depth -> new Written(other, depth));
    hasEntangledFields |= !first.out.entangled.isEmpty();
    for (int i = 0; i < fields.length; i++) {
      byte[] bytes = first.out.sink.copy(first.starts[i], first.starts[i + 1]);
      Object value = fields[i].field.get(one);
      // A scalar is cheap to store, and then outlives a change of its initial value.
      boolean isScalar = value == null || JdkForms.isImmutableScalar(value);
      if (!isScalar && !first.out.entangled.get(i) && second.has(i, bytes)) {
        asNew.get(i).add(bytes);
      }
    }
  }

  /** The bytes of all the fields of an instance. */
  private final class Written {
    final GraphWriter out;
    final int[] starts = new int[fields.length + 1];
    final @Nullable Unstorable[] refusals = new Unstorable[fields.length];

    Written(Object group, int maxDepth) throws Throwable {
      this.out = new GraphWriter(forms, group, new Sink(), maxDepth);
      for (int i = 0; i < fields.length; i++) {
        refusals[i] = out.writeField(i, fields[i]);
        starts[i + 1] = out.sink.size();
      }
    }

    boolean has(int field, byte[] bytes) {
      return !out.entangled.get(field) && out.sink.has(starts[field], starts[field + 1], bytes);
    }
  }

  void write(Object group, Sink sink) throws Throwable {
    Written written = DeepStack.ifNeeded(depth -> new Written(group, depth));
    sink.fixed(written.out.isDeep() ? 1 : 0, 1);
    for (int i = 0; i < fields.length; i++) {
      if (isAsNew(written, i)) {
        sink.unsigned(AS_NEW);
      } else if (written.refusals[i] != null) {
        throw written.refusals[i].under(fields[i].step);
      } else {
        sink.unsigned(STORED);
        sink.append(written.out.sink, written.starts[i], written.starts[i + 1]);
      }
    }
    // These go by name, since the stamp does not cover them.
    for (int i = 0; i < settings.length; i++) {
      if (!Objects.equals(settings[i].field.get(group), usualSettings[i])) {
        sink.text(nameOf(settings[i]));
        new GraphWriter(forms, group, sink, DeepStack.SHALLOW).writeField(0, settings[i]);
      }
    }
    sink.text("");
  }

  private boolean isAsNew(Written written, int field) {
    for (byte[] bytes : asNew.get(field)) {
      if (written.has(field, bytes)) {
        return true;
      }
    }
    return false;
  }

  private String nameOf(StoredField setting) {
    long namesakesBefore =
        Stream.of(settings)
            .limit(Arrays.asList(settings).indexOf(setting))
            .filter(each -> each.step.equals(setting.step))
            .count();
    return StoredField.layoutOf(new StoredField[] {setting}) + namesakesBefore;
  }

  /** Gives a new instance the state. */
  void read(Source source, Object group) throws Throwable {
    int start = source.position();
    DeepStack.Work<Object> work = depth -> readFields(source.at(start + 1), group);
    if (source.fixed(1) == 1) {
      DeepStack.run(work);
    } else {
      DeepStack.ifNeeded(work);
    }
  }

  private Object readFields(Source source, Object group) throws Throwable {
    GraphReader in = new GraphReader(forms, group, source, Math.max(1, fields.length));
    for (int i = 0; i < fields.length; i++) {
      in.startField(i, fields[i]);
      if (source.size() == AS_NEW) {
        in.set(in.reserve(), fields[i].field.get(group));
      } else {
        // An object that two fields started with may now belong to only one of them.
        fields[i].restore(
            group, in, hasViews && (Classes.isFinal(fields[i].field) || !hasEntangledFields));
      }
    }
    for (String name = source.text(); !name.isEmpty(); name = source.text()) {
      StoredField setting = settingNamed(name);
      in.startField(0, setting);
      setting.restore(group, in, false);
    }
    in.finish();
    return group;
  }

  private StoredField settingNamed(String name) {
    for (StoredField setting : settings) {
      if (nameOf(setting).equals(name)) {
        return setting;
      }
    }
    throw new Unstorable("has lost a final field whose value was stored. " + Stamp.UNDO);
  }
}
