package io.sparkudf.internal.state;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Names a class from where the aggregate is, so that both may move to another package. */
final class ClassNames {
  private final Class<?> aggregate;

  /** The aggregate's name, and then each shorter one that ends before a dollar or its package. */
  private final List<String> prefixes = new ArrayList<>();

  private final Map<String, Class<?>> loaded = new HashMap<>();

  ClassNames(Class<?> aggregate) {
    this.aggregate = aggregate;
    String name = aggregate.getName();
    int start = name.lastIndexOf('.') + 1;
    for (int end = name.length(); end > start; end = name.lastIndexOf('$', end - 1)) {
      prefixes.add(name.substring(0, end));
    }
    prefixes.add(name.substring(0, start));
  }

  String nameOf(Class<?> type) {
    return nameOf(type.getName());
  }

  String nameOf(String binaryName) {
    for (int i = 0; i < prefixes.size(); i++) {
      String prefix = prefixes.get(i);
      if (i == prefixes.size() - 1
          ? binaryName.startsWith(prefix) && binaryName.indexOf('.', prefix.length()) < 0
          : (binaryName + "$").startsWith(prefix + "$")) {
        return i + "/" + binaryName.substring(prefix.length());
      }
    }
    return binaryName;
  }

  /** Takes what {@link #nameOf} gives, or a binary name. */
  Class<?> load(String name) throws ClassNotFoundException {
    Class<?> type = loaded.get(name);
    if (type == null) {
      int slash = name.indexOf('/');
      int prefix =
          slash < 0
              ? -1
              : Math.min(Integer.parseInt(name.substring(0, slash)), prefixes.size() - 1);
      type =
          Classes.load(
              slash < 0 ? name : prefixes.get(prefix) + name.substring(slash + 1), aggregate);
      loaded.put(name, type);
    }
    return type;
  }
}
