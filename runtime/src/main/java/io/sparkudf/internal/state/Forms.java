package io.sparkudf.internal.state;

import io.sparkudf.internal.spi.StateAdapter;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/** Chooses the form of each class in one aggregate's state, and names it in the bytes. */
final class Forms {
  /** A form's tag is this, plus three times its position, plus the table that has it. */
  static final int FIRST_TAG = 6;

  static final int OF_THE_JDK = 0;
  static final int DECLARED = 1;
  static final int NAMED_EARLIER = 2;

  /** The start of the names of the runtime's classes, wherever shading has moved them. */
  private static final String INTERNAL = Forms.class.getName().replace("state.Forms", "");

  final Landmarks landmarks;
  private final DeclaredClasses declared;
  private final ClassNames names;
  private final Variables variables;
  private final IdentityHashMap<Class<?>, Form> byClass = new IdentityHashMap<>();
  private final Map<Form, byte[]> encodedNames = new HashMap<>();
  private final Map<ByteBuffer, Form> byName = new HashMap<>();
  private @Nullable Form[] byTag = new Form[0];

  Forms(DeclaredClasses declared, ClassNames names, Landmarks landmarks, Variables variables) {
    this.declared = declared;
    this.names = names;
    this.landmarks = landmarks;
    this.variables = variables;
  }

  static int tag(int table, int position) {
    return FIRST_TAG + 3 * position + table;
  }

  Form of(Class<?> type) throws Throwable {
    Form form = byClass.get(type);
    if (form == null) {
      form = choose(type);
      form.landmarks = landmarks.of(type);
      int position = declared.classes().indexOf(form.type);
      if (position >= 0) {
        form.tag = tag(DECLARED, position);
      } else if (!(form instanceof AdaptedForm) && JdkForms.positionOf(form.type) >= 0) {
        form.tag = tag(OF_THE_JDK, JdkForms.positionOf(form.type));
      }
      byClass.put(type, form);
    }
    return form;
  }

  Form ofTag(int tag) throws Throwable {
    if (tag >= byTag.length) {
      byTag = Arrays.copyOf(byTag, tag + 1);
    }
    Form form = byTag[tag];
    if (form == null) {
      int position = (tag - FIRST_TAG) / 3;
      form =
          (tag - FIRST_TAG) % 3 == DECLARED
              ? of(declared.classes().get(position))
              : JdkForms.at(position);
      byTag[tag] = form;
    }
    return form;
  }

  private Form choose(Class<?> type) throws Throwable {
    if (Enum.class.isAssignableFrom(type)) {
      Class<?> declaring = type.isEnum() ? type : type.getSuperclass();
      return new ScalarForm(declaring, ScalarCodecs.of(declaring), true);
    }
    if (LazyCopy.Facade.class.isAssignableFrom(type)) {
      return LazyCopy.form(type);
    }
    StateAdapter adapter = JdkForms.isImmutableScalarType(type) ? null : declared.adapterOf(type);
    if (adapter != null) {
      return new AdaptedForm(adapter);
    }
    if (JdkForms.positionOf(type) >= 0) {
      return JdkForms.at(JdkForms.positionOf(type));
    }
    if (type.isArray()) {
      return new ArrayForm(type);
    }
    if (VariableValue.class.isAssignableFrom(type)) {
      return variables.form();
    }
    if (isAnArgumentMap(type)) {
      return JdkForms.at(JdkForms.positionOf(LinkedHashMap.class));
    }
    return Classes.isLambda(type) ? ofLambda(type) : ofOtherClass(type);
  }

  /** Such a map decodes its entries on demand, and stands for a {@link LinkedHashMap}. */
  static boolean isAnArgumentMap(Class<?> type) {
    return Map.class.isAssignableFrom(type) && type.getName().startsWith(INTERNAL);
  }

  private Form ofLambda(Class<?> type) throws Throwable {
    if (landmarks.nameOfLambda(type) != null) {
      return ConstructedForm.ofLambda(type);
    }
    return Serializable.class.isAssignableFrom(type)
        ? new SerialForm(type, Collections.emptyList(), this)
        : Form.of(
            type,
            (lambda, out) -> {
              throw new Unstorable(
                  "holds a lambda that another JVM could not find. Keep it in a static final"
                      + " field, or make it a class");
            },
            in -> {
              throw new AssertionError("It is never stored.");
            });
  }

  private Form ofOtherClass(Class<?> type) throws ReflectiveOperationException {
    Form unlisted = JdkForms.unlisted(type);
    if (unlisted != null) {
      return unlisted;
    }
    if (Classes.isRecord(type) && !Classes.isOfTheJdk(type)) {
      return ConstructedForm.ofRecord(type);
    }
    if (ClassUtils.getAllInterfaces(type).stream()
        .anyMatch(each -> each.getName().endsWith(".cache.Cache"))) {
      // Guava's and Caffeine's serial forms have only their settings.
      return Form.refusing(
          type,
          "whose serial form drops its entries. Keep state in a map, and a cache in a static"
              + " field");
    }
    Class<?> parent = Classes.statefulJdkClassOf(type);
    if (SerialForms.isDeclaredIn(type) && SerialForms.coversTheJdksPart(type)) {
      List<Field> uncovered = SerialForms.uncoveredFieldsOf(type);
      if (uncovered.stream().allMatch(Classes::isTransient) || !SerialForms.isSwapped(type)) {
        return new SerialForm(type, uncovered, this);
      }
    }
    if (parent == null || JdkForms.isPlain(type)) {
      return new FieldsForm(type);
    }
    return Form.refusing(
        type,
        (parent == type ? "which" : "which extends " + parent.getName() + " and")
            + " has no serial form that covers its fields. Keep a copy of its contents in its"
            + " place, or write a @ToSql and a @FromSql adapter for it");
  }

  /** The name of a form that has no tag, and a hash of its layout. */
  byte[] nameOf(Form form) throws Throwable {
    byte[] name = encodedNames.get(form);
    if (name == null) {
      Sink sink = new Sink();
      Landmark lambda =
          form instanceof ConstructedForm && Classes.isLambda(form.type)
              ? landmarks.nameOfLambda(form.type)
              : null;
      sink.fixed(lambda == null ? 0 : 1, 1);
      if (lambda != null) {
        lambda.write(sink);
      } else {
        // The stream has the name of a class with a serial form, which may not be this one's.
        sink.text(
            form instanceof SerialForm && ((SerialForm) form).isComplete()
                ? ""
                : names.nameOf(form.type));
      }
      sink.fixed(form.layout().hashCode(), Integer.BYTES);
      name = sink.copy(0, sink.size());
      encodedNames.put(form, name);
    }
    return name;
  }

  Form named(byte[] name) throws Throwable {
    Form form = byName.get(ByteBuffer.wrap(name));
    if (form == null) {
      Source source = new Source(name);
      form =
          source.fixed(1) == 1
              ? ConstructedForm.ofLambda(landmarks.findLambda(Landmark.read(source)))
              : ofName(source.text());
      if (form.layout().hashCode() != (int) source.fixed(Integer.BYTES)) {
        throw Unstorable.holding(form.type, "whose fields have changed. " + Stamp.UNDO);
      }
      byName.put(ByteBuffer.wrap(name), form);
    }
    return form;
  }

  private Form ofName(String name) throws Throwable {
    return name.isEmpty()
        ? new SerialForm(Serializable.class, Collections.emptyList(), this)
        : of(load(name));
  }

  Class<?> load(String name) throws ClassNotFoundException {
    return names.load(name);
  }
}
