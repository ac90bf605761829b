package dev.tilechol.solver.engine;

import dev.tilechol.solver.api.Accuracy;
import org.jspecify.annotations.Nullable;

/** Where a factor came from, and what is known of it for that reason. */
sealed interface Origin {
  /** Null for a factor that was loaded without its matrix. */
  @Nullable Problem problem();

  double tolerance();

  record Trial(Problem problem, double tolerance) implements Origin {}

  record Measured(
      Problem problem, Accuracy accuracy, ErrorModel errors, RunReport report, Factoring factoring)
      implements Origin {
    @Override
    public double tolerance() {
      return accuracy.tolerance();
    }
  }

  record Loaded(@Nullable Problem problem, Accuracy accuracy, long fingerprint) implements Origin {
    @Override
    public double tolerance() {
      return accuracy.tolerance();
    }
  }
}
