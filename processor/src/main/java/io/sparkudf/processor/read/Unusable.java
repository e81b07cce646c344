package io.sparkudf.processor.read;

import io.sparkudf.processor.model.Limits;
import io.sparkudf.processor.model.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** The first reason why a type has no SQL type. Reading stops there. */
final class Unusable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The advice of these messages is to change the class in which they arise. */
  private static final Set<Message> OF_A_CLASS =
      Set.of(
          Message.UNSUPPORTED_TYPE,
          Message.RAW_TYPE,
          Message.TYPE_VARIABLE,
          Message.INACCESSIBLE_TYPE,
          Message.RECURSIVE_TYPE,
          Message.UNBUILDABLE_BEAN,
          Message.HIDDEN_FIELD,
          Message.LOST_FIELD,
          Message.SHARED_FIELD,
          Message.KOTLIN_FIELD,
          Message.IGNORED_FIELD_SHOWN,
          Message.ONE_WAY_ADAPTER,
          Message.DUPLICATE_FIELD,
          Message.BAD_MAP_KEY,
          Message.ROW_RESULT);

  private final Message message;
  private final transient List<Object> details;

  /** The misused annotation's element, if that is the mistake. Its message has no place. */
  private final transient @Nullable Element element;

  /** A class and then properties, as in {@code Order.items.price}; or empty. */
  private final String path;

  /** The outermost class on the path that the user cannot change, and the adapter it needs. */
  private final transient List<Object> adapter;

  private Unusable(
      Message message,
      List<Object> details,
      @Nullable Element element,
      String path,
      List<Object> adapter) {
    super(null, null, false, false);
    this.message = message;
    this.details = details;
    this.element = element;
    this.path = path;
    this.adapter = adapter;
  }

  static Unusable because(Message message, Object... details) {
    return new Unusable(message, List.of(details), null, "", List.of());
  }

  static Unusable on(Element element, Message message, Object... details) {
    return new Unusable(message, List.of(details), element, "", List.of());
  }

  static Unusable tooLarge() {
    return because(
        Message.TYPE_TOO_LARGE, Limits.NESTING, Limits.FIELDS_IN_A_STRUCT, Limits.FIELDS_IN_A_TYPE);
  }

  /**
   * Returns whether the type is merely unsupported, as opposed to too large or wrongly annotated.
   */
  boolean isUnsupported() {
    return OF_A_CLASS.contains(message);
  }

  /** Returns this failure as seen from a class that has the type as a property. */
  Unusable under(TypeElement type, String property) {
    if (message == Message.TYPE_TOO_LARGE) {
      return this;
    }
    String rest = path.isEmpty() ? "" : path.substring(path.indexOf('.'));
    return new Unusable(
        message, details, element, type.getSimpleName() + "." + property + rest, adapter);
  }

  /** Returns this failure with advice that does not ask for a change to {@code type}. */
  Unusable inLibrary(TypeElement type, Direction direction) {
    return isUnsupported()
        ? new Unusable(
            message, details, element, path, List.of(direction.spelling(), type.toString()))
        : this;
  }

  /** Reports on {@code user}, which {@code subject} names, or on the mistake's own element. */
  void report(Reporter reporter, Element user, String subject, Predicate<Element> hasSource) {
    List<Object> all = new ArrayList<>();
    if (element == null) {
      all.add(path.isEmpty() ? subject : subject + ", at " + path);
    }
    if (adapter.isEmpty()) {
      all.addAll(details);
    } else {
      all.add(message.problem(details.toArray()));
      all.addAll(adapter);
    }
    reporter
        .at(element != null && hasSource.test(element) ? element : user)
        .report(adapter.isEmpty() ? message : Message.NEEDS_ADAPTER, all.toArray());
  }
}
