package io.sparkudf.internal.state;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the objects of one state, field by field of the aggregate. An object that it meets again
 * becomes a reference: the field that first held it, and its position among that field's objects.
 *
 * <p>An object is <em>open</em> while its parts are being written, and so is any that leads back to
 * an open one. The reader will have such an object before it is complete.
 */
@SuppressWarnings("ReferenceEquality")
final class GraphWriter {
  static final int NULL = 0;
  static final int REFERENCE = 1;
  static final int AGGREGATE = 2;
  static final int LANDMARK = 3;

  /** Precedes a scalar that is one of the landmarks, whose value a later version may change. */
  static final int CANONICAL = 4;

  static final int NAMED = 5;

  private static final class Entry {
    int field;
    int position;
    int firstSeen;
    int lastSeen;
    boolean isWriting = true;
    boolean isCreated;

    /** The outermost object that this one led back to. */
    @Nullable Entry leadsTo;

    /** The class whose serial form stores this object's contents, but not its identity. */
    @Nullable Class<?> hiddenIn;
  }

  final Sink sink;

  /** A bit for each field that refers to another's objects, or whose inner objects another does. */
  final BitSet entangled = new BitSet(0);

  private final Forms forms;
  private final Object aggregate;
  private final int maxDepth;
  private final Entry root = new Entry();
  private final IdentityHashMap<Object, Entry> entries = new IdentityHashMap<>(4);
  private final List<Form> named = new ArrayList<>();

  /** What has been written of an adapter's result, or null outside of one. */
  private @Nullable List<Object> converted;

  private @Nullable Unstorable unlessAsNew;
  private Entry current = root;
  private @Nullable Entry outermost;
  private int field;
  private int position;
  private int clock;
  private int depth;
  private boolean isDeep;

  GraphWriter(Forms forms, Object aggregate, Sink sink, int maxDepth) {
    this.forms = forms;
    this.aggregate = aggregate;
    this.sink = sink;
    this.maxDepth = maxDepth;
  }

  /** Writes a field of the aggregate. Gives the reason, if the bytes serve only to compare it. */
  @Nullable Unstorable writeField(int index, StoredField stored) throws Throwable {
    field = index;
    position = 0;
    named.clear();
    unlessAsNew = null;
    stored.write(aggregate, this);
    return unlessAsNew;
  }

  /** Whether the reader will need a deep stack. */
  boolean isDeep() {
    return isDeep;
  }

  void refuseUnlessAsNew(Unstorable reason) {
    unlessAsNew = reason;
  }

  /** {@code step} is how the object is reached from its holder, for a message. */
  void write(@Nullable Object object, String step) throws Throwable {
    try {
      write(object);
    } catch (Unstorable e) {
      throw e.under(step);
    }
  }

  /** Writes an object, and tells whether the reader will have it before it is complete. */
  boolean writeAndTellIfOpen(@Nullable Object object, String step) throws Throwable {
    Entry before = outermost;
    outermost = null;
    write(object, step);
    boolean isOpen = outermost != null;
    leadTo(before);
    return isOpen;
  }

  /**
   * Does the same for what an adapter gave, which is forgotten since the adapter may use it again.
   */
  boolean writeConverted(Object object) throws Throwable {
    List<Object> outer = converted;
    List<Object> written = new ArrayList<>();
    converted = written;
    boolean isOpen = writeAndTellIfOpen(object, "");
    written.forEach(entries::remove);
    converted = outer;
    return isOpen;
  }

  private void write(@Nullable Object object) throws Throwable {
    if (object == null) {
      sink.unsigned(NULL);
      return;
    }
    if (object == aggregate) {
      sink.unsigned(AGGREGATE);
      staysOpen();
      return;
    }
    Form form = forms.of(object.getClass());
    Landmark landmark = form.landmarks == null ? null : form.landmarks.get(object);
    if (landmark != null) {
      boolean isScalar = JdkForms.isImmutableScalar(object);
      sink.unsigned(isScalar ? CANONICAL : LANDMARK);
      landmark.write(sink);
      if (isScalar) {
        writeTag(form);
        form.write(object, this);
      }
    } else if (form.isValue(object)) {
      writeTag(form);
      form.write(object, this);
    } else {
      Entry entry = entries.get(object);
      if (entry == null) {
        writeNew(object, form);
      } else {
        writeReference(object, entry);
      }
    }
  }

  private void writeNew(Object object, Form form) throws Throwable {
    if (++depth > maxDepth) {
      throw new DeepStack.TooDeep();
    }
    isDeep |= depth > DeepStack.SHALLOW;
    Entry holder = current;
    Entry before = outermost;
    Entry entry = enter(object);
    current = entry;
    outermost = null;
    writeTag(form);
    form.write(object, this);
    entry.isWriting = false;
    entry.leadsTo = outermost != null && outermost.firstSeen < entry.firstSeen ? outermost : null;
    outermost = before;
    leadTo(entry.leadsTo);
    current = holder;
    depth--;
  }

  private Entry enter(Object object) {
    Entry entry = new Entry();
    entry.field = field;
    entry.position = position++;
    entry.firstSeen = ++clock;
    entry.lastSeen = clock;
    entries.put(object, entry);
    if (converted != null) {
      converted.add(object);
    }
    return entry;
  }

  private void writeReference(Object object, Entry entry) {
    if (entry.hiddenIn != null) {
      throw sharedPart(object, entry.hiddenIn);
    }
    if (entry.isWriting && !entry.isCreated) {
      throw cycleThrough(object.getClass());
    }
    if (entry.field != field) {
      entangled.set(field);
      if (entry.position > 0) {
        entangled.set(entry.field);
      }
    }
    entry.lastSeen = ++clock;
    Entry open = entry;
    while (open != null && !open.isWriting) {
      open = open.leadsTo;
    }
    leadTo(open);
    sink.unsigned(REFERENCE);
    sink.unsigned(entry.field);
    sink.unsigned(entry.position);
  }

  private void leadTo(@Nullable Entry open) {
    if (open != null && (outermost == null || open.firstSeen < outermost.firstSeen)) {
      outermost = open;
    }
  }

  private void writeTag(Form form) throws Throwable {
    if (form.tag != 0) {
      sink.unsigned(form.tag);
    } else if (named.contains(form)) {
      sink.unsigned(Forms.tag(Forms.NAMED_EARLIER, named.indexOf(form)));
    } else {
      named.add(form);
      sink.unsigned(NAMED);
      sink.bytes(forms.nameOf(form));
    }
  }

  /** Says that the current object's parts may refer to it from here on. */
  void created() {
    current.isCreated = true;
  }

  /** Says that the current object will not be complete until the whole state has been read. */
  void staysOpen() {
    leadTo(root);
  }

  /** Gives a position to an object in a serial form's stream, unless it has one or a name. */
  boolean open(Object object, Form form) {
    if (object == aggregate || entries.containsKey(object) || isLandmark(object, form)) {
      return false;
    }
    enter(object);
    return true;
  }

  void close(Object object) {
    Entry entry = requireNonNull(entries.get(object));
    entry.isWriting = false;
    entry.leadsTo = outermost;
  }

  int clock() {
    return ++clock;
  }

  boolean wasSeenBetween(Object object, int start, int end) {
    Entry entry = entries.get(object);
    return entry != null && entry.lastSeen >= start && entry.lastSeen < end;
  }

  /**
   * Notes a part of an object whose serial form was written since {@code start}, and fails if that
   * form hides it from another holder. Tells whether the part's own parts are still to be noted.
   */
  boolean claim(Object part, Class<?> whole, int start) {
    if (part == aggregate || JdkForms.isImmutableScalar(part) || part instanceof VariableValue) {
      return false;
    }
    Entry entry = entries.get(part);
    if (entry != null && entry.lastSeen >= start) {
      return false;
    }
    Map<Object, Landmark> landmarks = forms.landmarks.of(part.getClass());
    if (landmarks != null && landmarks.containsKey(part)) {
      return false;
    }
    if (hasNoIdentityToLose(part)) {
      return Classes.isLambda(part.getClass());
    }
    if (entry != null) {
      throw sharedPart(part, whole);
    }
    enter(part).hiddenIn = whole;
    position--;
    return true;
  }

  private static boolean hasNoIdentityToLose(Object part) {
    Class<?> type = part.getClass();
    if (type.isArray()) {
      return Array.getLength(part) == 0;
    }
    if (part instanceof Collection || part instanceof Map) {
      return Classes.isOfTheJdk(type)
          && (part instanceof Map ? ((Map<?, ?>) part).isEmpty() : ((Collection<?>) part).isEmpty())
          && JdkForms.isImmutable(part);
    }
    return Classes.isLambda(type) || (Classes.isOfTheJdk(type) && JdkForms.isImmutable(part));
  }

  private static boolean isLandmark(Object object, Form form) {
    return form.landmarks != null && form.landmarks.containsKey(object);
  }

  static Unstorable sharedPart(Object part, Class<?> whole) {
    return new Unstorable(
        "shares a "
            + part.getClass().getName()
            + " with another part of the state, but the serial form of "
            + whole.getName()
            + " would bring back a copy. Keep it in one place, and make views where they are used");
  }

  static Unstorable cycleThrough(Class<?> type) {
    return new Unstorable(
        "is in a cycle that passes through a "
            + type.getName()
            + ", which can be made only from complete parts. Remove the reference back, or use a"
            + " plain class or one of the JDK's usual containers");
  }
}
