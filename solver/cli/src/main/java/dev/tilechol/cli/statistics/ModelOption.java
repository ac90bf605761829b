package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.ColumnChoice;
import dev.tilechol.cli.options.KernelOptions;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.api.BadInputException;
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
      run.console().warn(file + " holds the best parameters of a fit that did not finish");
    }
    ColumnChoice columns = typed.orElse(saved.columns());
    if (columns.lonLat() != saved.columns().lonLat() && kernel.range == null) {
      String option = saved.columns().lonLat() ? "--lonlat" : "--coords";
      throw BadInputException.inFile(
          file.toString(),
          "its range is a distance in " + option + ". Use " + option + ", or give a --range");
    }
    boolean hasTime = columns.time() != null;
    kernel.checkTime(hasTime);
    if (hasTime && saved.columns().time() == null && kernel.timeScale == null) {
      throw BadInputException.inFile(
          file.toString(), "it has no time, so --time needs --time-scale");
    }
    return new Model(kernel.over(saved.covariance()), saved.mean(), columns, true);
  }
}
