package io.sparkudf.internal.catalyst.batches;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which call, if any, one step of a {@link Program} makes for a row. The branches of a CASE share
 * their steps, so a row's cost does not grow with their number.
 */
abstract class CallChoice implements Serializable {
  private static final long serialVersionUID = 1L;

  /** This evaluates the guards on the way, and throws what they throw. */
  abstract @Nullable CallCell choose(Frame frame, Line line);

  /** The call in a cell, for every row. */
  static CallChoice of(int cell) {
    return new Always(cell);
  }

  /** Steps that make, for each row, the calls that are listed for its value in a cell. */
  static List<CallChoice> byValueOf(int cell, Map<?, List<CallChoice>> callsByValue) {
    List<Switch> steps = new ArrayList<>();
    callsByValue.forEach(
        (value, calls) -> {
          for (int i = 0; i < calls.size(); i++) {
            if (i == steps.size()) {
              steps.add(new Switch(cell));
            }
            steps.get(i).cases.put(value, calls.get(i));
          }
        });
    return new ArrayList<>(steps);
  }

  private static final class Always extends CallChoice {
    private static final long serialVersionUID = 1L;

    private final int cell;

    Always(int cell) {
      this.cell = cell;
    }

    @Override
    CallCell choose(Frame frame, Line line) {
      return frame.call(cell);
    }
  }

  private static final class Switch extends CallChoice {
    private static final long serialVersionUID = 1L;

    private final int cell;
    private final HashMap<Object, CallChoice> cases = new HashMap<>();

    Switch(int cell) {
      this.cell = cell;
    }

    @Override
    @Nullable CallCell choose(Frame frame, Line line) {
      CallChoice chosen = cases.get(frame.read(line, cell));
      return chosen == null ? null : chosen.choose(frame, line);
    }
  }
}
