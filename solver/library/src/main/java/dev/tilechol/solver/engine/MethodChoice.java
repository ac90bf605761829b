package dev.tilechol.solver.engine;

import dev.tilechol.dag.graph.TaskClasses;
import dev.tilechol.solver.factorization.CheckpointFolder;
import dev.tilechol.solver.factorization.Factorization;
import dev.tilechol.solver.factorization.FactorizationMethod;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.flat.CholeskyTask;
import dev.tilechol.solver.flat.driver.FlatFactorization;
import dev.tilechol.solver.flat.driver.FlatMethod;
import dev.tilechol.solver.flat.driver.FlatTolerances;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one place that knows which factorizations there are, and chooses among them. */
final class MethodChoice {
  private MethodChoice() {}

  /**
   * The methods to try, in order. Each is prepared only once those before it have given up.
   *
   * @param tolerance what the flat factorization starts from, if not from its default
   */
  static List<Supplier<FactorizationMethod>> candidates(
      SolverContext context,
      InputMatrix input,
      OptionalDouble tolerance,
      @Nullable CheckpointFolder checkpoint) {
    double start = tolerance.orElseGet(() -> defaultFlatTolerance(input));
    return List.of(() -> FlatMethod.of(context, input, start, checkpoint));
  }

  /** The method whose runs differ in their given tile size alone. */
  static FactorizationMethod forTuning(SolverContext context, InputMatrix input, double tolerance) {
    return FlatMethod.inKdOrder(context, input, tolerance);
  }

  static double defaultFlatTolerance(InputMatrix input) {
    return FlatTolerances.start(input.relativeNugget());
  }

  /** Reads a saved factor, and refuses that of another matrix than the given one. */
  static Factorization load(SolverContext context, Path file, @Nullable InputMatrix input) {
    return FlatFactorization.load(context, file, input);
  }

  /** The names of the tasks in which a fault can be planted. */
  static List<String> taskClasses() {
    return TaskClasses.of(CholeskyTask.class).names();
  }
}
