package io.sparkudf.processor.read;

import io.sparkudf.processor.model.Message;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** The mistakes in a type. They are gathered, not reported, since several functions may use it. */
final class Findings {
  /** With an element, a mistake of that element's own; else one that starts with where it lies. */
  private record Finding(
      Message message, @Nullable Element element, String place, List<Object> details) {}

  private final Set<Finding> findings = new LinkedHashSet<>();

  /** {@code place} is a member, such as {@code Order.items}, or empty for the type itself. */
  void add(Message message, String place, Object... details) {
    findings.add(new Finding(message, null, place, List.of(details)));
  }

  void addOn(Element element, Message message, Object... details) {
    findings.add(new Finding(message, element, "", List.of(details)));
  }

  void addAll(Findings other) {
    findings.addAll(other.findings);
  }

  boolean isEmpty() {
    return findings.isEmpty();
  }

  /**
   * Reports on {@code user}, which {@code subject} names, or on a finding's own element if it can.
   */
  void report(Reporter reporter, Element user, String subject, Predicate<Element> hasSource) {
    for (Finding finding : findings) {
      List<Object> details = new ArrayList<>(finding.details());
      Element own = finding.element();
      if (own == null) {
        details.add(0, finding.place().isEmpty() ? subject : subject + ", at " + finding.place());
      }
      reporter
          .at(own != null && hasSource.test(own) ? own : user)
          .report(finding.message(), details.toArray());
    }
  }
}
