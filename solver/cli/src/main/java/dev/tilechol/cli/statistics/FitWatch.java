package dev.tilechol.cli.statistics;

import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.solver.api.Fit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows a fit: shows its progress, saves its model, and sees that a fit which is cut short leaves
 * its best parameters, both on standard error and in a model that is marked as unfinished.
 */
final class FitWatch implements Consumer<Fit.Step>, AutoCloseable {
  private final SolverSession run;
  private final ModelledData study;
  private final Status status;
  private final @Nullable OutputFile model;
  private final @Nullable OutputFile draft;
  private final List<Fit.Step> steps = new CopyOnWriteArrayList<>();
  private final Thread onSignal = new Thread(this::tellBest);
  private volatile boolean finished;

  FitWatch(SolverSession run, ModelledData study, @Nullable Path modelFile) {
    this.run = run;
    this.study = study;
    status = new Status(run.console());
    model = modelFile == null ? null : run.files().output(modelFile);
    if (modelFile == null || OutputFile.isStream(modelFile)) {
      draft = null;
    } else {
      // An earlier model stays as it is until there is a whole new one.
      draft = Files.exists(modelFile) ? OutputFile.at(Path.of(modelFile + ".unfinished")) : model;
    }
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  @Override
  public void accept(Fit.Step step) {
    steps.add(step);
    if (Double.isInfinite(step.bestValue())) {
      return;
    }
    if (draft != null && step.value() == step.bestValue()) {
      save(step.best(), false, draft);
    }
    status.show(
        "fitting: evaluation "
            + step.number()
            + ", on "
            + Formatting.count(step.size(), "row")
            + "; best log-likelihood "
            + Formatting.number(step.bestValue(), 8));
  }

  List<Fit.Step> steps() {
    return steps;
  }

  /** Saves the finished model, if one was asked for. */
  void finish(Covariance estimate) throws IOException {
    if (model != null) {
      save(estimate, true, model);
      run.result().row("Model saved in", model.path().toString());
      if (draft != null && !draft.path().equals(model.path()) && run.console().leads()) {
        Files.deleteIfExists(draft.path());
      }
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

  private void save(Covariance covariance, boolean whole, OutputFile file) {
    if (run.console().leads()) {
      ModelFile.write(new Model(covariance, study.mean(), study.rows().columns(), whole), file);
    }
  }

  private void tellBest() {
    List<Fit.Step> useful = steps.stream().filter(s -> Double.isFinite(s.bestValue())).toList();
    if (finished || useful.isEmpty()) {
      return;
    }
    Covariance best = useful.getLast().best();
    var text = new StringBuilder("the fit was cut short. To go on from its best parameters, add");
    text.append(" --variance " + best.variance() + " --range " + best.range());
    if (best.kernel() == Kernel.MATERN) {
      text.append(" --smoothness " + best.smoothness());
    }
    text.append(" --nugget " + best.nugget());
    if (best.anisotropyRatio() != 1) {
      text.append(" --anisotropy " + best.anisotropyRatio() + "," + best.anisotropyAngle());
    }
    if (study.rows().times() != null) {
      text.append(" --time-scale " + best.timeScale());
    }
    run.console().warn(text + (draft == null ? "" : " (they are also in " + draft.path() + ")"));
  }
}
