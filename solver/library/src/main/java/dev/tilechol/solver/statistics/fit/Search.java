package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.solver.api.Fit;
import dev.tilechol.solver.api.Parameter;
import java.util.Set;
import java.util.function.Consumer;

/** What a fit is asked to do. */
public record Search(
    Covariance start, Set<Parameter> free, boolean reml, Consumer<Fit.Step> listener) {

  /** Whether the parameter is free, and the kernel has it. */
  boolean estimates(Parameter parameter) {
    return free.contains(parameter)
        && (parameter != Parameter.SMOOTHNESS || start.kernel() == Kernel.MATERN);
  }
}
