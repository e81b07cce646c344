package io.sparkudf.internal.catalyst.batches;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which call, if any, one step of a {@link BatchPlan} makes for a row. The branches of a CASE share
 * their steps, so a row's cost does not grow with their number.
 */
abstract class CellSelector implements Serializable {
  private static final long serialVersionUID = 1L;

  /** This evaluates the guards on the way, and throws what they throw. */
  abstract @Nullable BatchInvoker choose(CellEvaluator evaluator, BufferedRow buffered);

  /** The call in a cell, for every row. */
  static CellSelector of(int cell) {
    return new Always(cell);
  }

  /** Steps that make, for each row, the calls that are listed for its value in a cell. */
  static List<CellSelector> byValueOf(int cell, Map<?, List<CellSelector>> callsByValue) {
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

  private static final class Always extends CellSelector {
    private static final long serialVersionUID = 1L;

    private final int cell;

    Always(int cell) {
      this.cell = cell;
    }

    @Override
    BatchInvoker choose(CellEvaluator evaluator, BufferedRow buffered) {
      return evaluator.call(cell);
    }
  }

  private static final class Switch extends CellSelector {
    private static final long serialVersionUID = 1L;

    private final int cell;
    private final HashMap<Object, CellSelector> cases = new HashMap<>();

    Switch(int cell) {
      this.cell = cell;
    }

    @Override
    @Nullable BatchInvoker choose(CellEvaluator evaluator, BufferedRow buffered) {
      CellSelector chosen = cases.get(evaluator.read(buffered, cell));
      return chosen == null ? null : chosen.choose(evaluator, buffered);
    }
  }
}
