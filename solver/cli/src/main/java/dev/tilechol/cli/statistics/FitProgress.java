package dev.tilechol.cli.statistics;

import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.options.KernelOptions;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.solver.api.Fit;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows a fit: shows its progress, saves its model, and sees that a fit which is cut short leaves
 * its best parameters, both on standard error and in a model that is marked as unfinished.
 */
final class FitProgress implements Consumer<Fit.Step>, AutoCloseable {
  private final SolverSession run;
  private final ModelledData modelled;
  private final ProgressLine status;
  private final @Nullable ModelOutput output;
  private final List<Fit.Step> steps = new CopyOnWriteArrayList<>();
  private final Thread onSignal = new Thread(this::tellBest);
  private volatile boolean finished;

  FitProgress(SolverSession run, ModelledData modelled, @Nullable ModelOutput output) {
    this.run = run;
    this.modelled = modelled;
    status = new ProgressLine(run.console());
    this.output = output;
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  @Override
  public void accept(Fit.Step step) {
    steps.add(step);
    if (Double.isInfinite(step.bestValue())) {
      return;
    }
    if (output != null && step.value() == step.bestValue()) {
      output.saveDraft(step.best());
    }
    status.show(
        "fitting: evaluation "
            + step.number()
            + ", on "
            + Formatting.count(step.size(), "row")
            + (step.approximate() ? "; best approximate log-likelihood " : "; best log-likelihood ")
            + Formatting.number(step.bestValue(), 8));
  }

  List<Fit.Step> steps() {
    return steps;
  }

  /** Saves the finished model, if one was asked for. */
  void finish(Covariance estimate) throws IOException {
    if (output != null) {
      output.finish(estimate);
    }
    finished = true;
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException _) {
      return; // A signal came first, so the hook is speaking.
    }
    tellBest();
  }

  private void tellBest() {
    List<Fit.Step> useful = steps.stream().filter(s -> Double.isFinite(s.bestValue())).toList();
    if (finished || useful.isEmpty()) {
      return;
    }
    Covariance best = useful.getLast().best();
    var text = new StringBuilder("the fit was cut short. To go on from its best parameters, add");
    text.append(
        KernelOptions.needsFormula(best)
            ? " --covariance '"
                + best.formula().replace("'", "'\\''")
                + "' --nugget "
                + best.nugget()
            : kernelOptions(best));
    if (output != null) {
      output.draftPath().ifPresent(path -> text.append(" (or --model " + path + ")"));
    }
    run.console().warn(text.toString());
  }

  private String kernelOptions(Covariance best) {
    var text = new StringBuilder(" --variance " + best.variance() + " --range " + best.range());
    if (best.kernel() == Kernel.MATERN) {
      text.append(" --smoothness " + best.smoothness());
    }
    text.append(" --nugget " + best.nugget());
    if (best.anisotropyRatio() != 1) {
      text.append(" --anisotropy " + best.anisotropyRatio() + "," + best.anisotropyAngle());
    }
    if (modelled.rows().times() != null) {
      text.append(" --time-scale " + best.timeScale());
    }
    return text.toString();
  }
}
