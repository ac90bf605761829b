package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.BadInputException;
import java.util.List;

/** The mean of a process, to which its covariates are added. */
public sealed interface Mean {
  /** An unknown constant, which is estimated. This is the default. */
  static Mean constant() {
    return new Constant();
  }

  /**
   * An unknown constant and a slope along each spatial axis; on the globe, for each kilometre. A
   * region gets two slopes, {@code east} and {@code north} in the plane that touches its centre.
   * Points that wrap much of the globe get three, along the Cartesian axes.
   *
   * @param axisNames what to call the slopes; the default is axis_1, axis_2 and so on. On the globe
   *     give two names or three: they are used if there are as many slopes
   */
  static Mean linear(String... axisNames) {
    return new Linear(List.of(axisNames));
  }

  /** A known constant, which gives simple kriging. It takes no covariates. */
  static Mean known(double value) {
    return new Known(value);
  }

  /** See {@link #constant}. */
  record Constant() implements Mean {}

  /** See {@link #linear}. */
  record Linear(List<String> axisNames) implements Mean {
    /** Copies the names. */
    public Linear {
      axisNames = List.copyOf(axisNames);
    }
  }

  /** See {@link #known}. */
  record Known(double value) implements Mean {
    /** Refuses a value that is not finite. */
    public Known {
      if (!Double.isFinite(value)) {
        throw BadInputException.inParameter("mean", "must be finite, not " + value);
      }
    }
  }
}
