package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.ColumnChoice;
import dev.tilechol.cli.options.KernelOptions;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.FormulaColumns;
import dev.tilechol.inputs.files.Source;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names a saved model. */
public final class ModelOption {
  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "Columns and parameters from `fit --save-model`; other options override them.")
  private @Nullable Path file;

  /** The saved model, with the typed columns and parameters in place of its own; null if none. */
  public @Nullable Model read(SolverSession run, ColumnChoice typed, KernelOptions kernel) {
    if (file == null) {
      return null;
    }
    Model saved = ModelFile.read(run.files().input(file));
    if (!saved.finished()) {
      throw BadInputException.inFile(
          file.toString(),
          "the fit that wrote this model did not finish. `tilechol fit --model "
              + file
              + "` goes on from it");
    }
    if (!hasFormula(saved, kernel)
        && kernel.range == null
        && kernel.changesShape(saved.covariance())) {
      throw BadInputException.inFile(
          file.toString(),
          "its range holds for its own kernel and smoothness alone. Give a --range too, or fit again with the new ones");
    }
    return override(saved, typed, kernel);
  }

  /** The same as the start of a fit, which may be unfinished, and may have another kernel. */
  @Nullable Model readStart(
      SolverSession run, ColumnChoice typed, KernelOptions kernel, @Nullable Path saveTo) {
    if (file == null) {
      return null;
    }
    // A fit may replace the draft that it goes on from. Any other input is protected.
    boolean isDraft = saveTo != null && ModelOutput.isDraftOf(saveTo, file);
    return override(
        ModelFile.read(isDraft ? Source.of(file) : run.files().input(file)), typed, kernel);
  }

  private Model override(Model saved, ColumnChoice typed, KernelOptions kernel) {
    Covariance covariance = kernel.over(saved.covariance());
    boolean namesPlace = !FormulaColumns.of(covariance).axes().isEmpty();
    ColumnChoice columns =
        typed
            .orElse(namesPlace ? saved.columns().withoutPlace() : saved.columns())
            .forCovariance(covariance);
    if (!hasFormula(saved, kernel)) {
      requireSameDistances(saved, columns, kernel);
    }
    return new Model(
        covariance,
        saved.mean(),
        saved.transform(),
        columns,
        kernel.timeScale == null && kernel.formula == null ? saved.timeKind() : null,
        saved.reml(),
        true);
  }

  private static boolean hasFormula(Model saved, KernelOptions kernel) {
    return kernel.formula != null || KernelOptions.needsFormula(saved.covariance());
  }

  private void requireSameDistances(Model saved, ColumnChoice columns, KernelOptions kernel) {
    String name = String.valueOf(file);
    if (columns.lonLat() != saved.columns().lonLat() && kernel.range == null) {
      String option = saved.columns().lonLat() ? "--lonlat" : "--coords";
      throw BadInputException.inFile(
          name, "its range is a distance in " + option + ". Use " + option + ", or give a --range");
    }
    boolean hasTime = columns.time() != null;
    kernel.checkTime(hasTime);
    if (hasTime && saved.columns().time() == null && kernel.timeScale == null) {
      throw BadInputException.inFile(name, "it has no time, so --time needs --time-scale");
    }
  }
}
