package dev.tilechol.solver.engine;

import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.instrumentation.stages.StageKind;
import dev.tilechol.instrumentation.stages.StageTimer;
import dev.tilechol.solver.api.Estimate;
import dev.tilechol.solver.factorization.FactorizationMethod;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/** A method whose steps are timed as stages. */
record StagedMethod(FactorizationMethod method, StageTimer timer) implements FactorizationMethod {
  static List<Supplier<FactorizationMethod>> all(
      StageTimer timer, Supplier<List<Supplier<FactorizationMethod>>> candidates) {
    return timer.during(StageKind.ORDERING, candidates).stream()
        .<Supplier<FactorizationMethod>>map(
            prepare -> () -> new StagedMethod(timer.during(StageKind.ORDERING, prepare), timer))
        .toList();
  }

  @Override
  public String name() {
    return method.name();
  }

  @Override
  public double startingTolerance() {
    return method.startingTolerance();
  }

  @Override
  public Estimate estimate() {
    return timer.during(StageKind.ESTIMATING, method::estimate);
  }

  @Override
  public Optional<LimitException> refusal(double tolerance) {
    return timer.during(StageKind.ESTIMATING, () -> method.refusal(tolerance));
  }

  @Override
  public Outcome attempt(double tolerance, boolean recorded) {
    return timer.during(StageKind.FACTORING, () -> method.attempt(tolerance, recorded));
  }

  @Override
  public OptionalDouble afterBreakdown(double tolerance) {
    return method.afterBreakdown(tolerance);
  }

  @Override
  public OptionalDouble afterError(double tolerance, double wantedShare) {
    return method.afterError(tolerance, wantedShare);
  }
}
