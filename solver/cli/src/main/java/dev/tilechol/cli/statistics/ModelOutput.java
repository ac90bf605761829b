package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.ColumnChoice;
import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a fit saves its model: in the named file at the end, and meanwhile in a draft that is
 * marked as unfinished. A file that exists stays as it is until then, and its draft is
 * FILE.unfinished.
 */
final class ModelOutput {
  private final SolverSession run;
  private final ModelledData data;
  private final boolean reml;
  private final OutputFile file;
  private final @Nullable OutputFile draft;

  /** Refuses, before the work, a file or a draft that cannot or must not be written. */
  ModelOutput(SolverSession run, ModelledData data, boolean reml, Path path) {
    this.run = run;
    this.data = data;
    this.reml = reml;
    file = run.files().output(path);
    if (OutputFile.isStream(file.path())) {
      draft = null;
    } else if (Files.exists(path)) {
      Path beside = beside(path);
      if (Files.exists(beside, LinkOption.NOFOLLOW_LINKS)
          && unfinished(beside).filter(this::modelsTheSameColumn).isEmpty()) {
        throw BadInputException.inFile(
            beside.toString(),
            "the fit keeps its best parameters here, but this file is not a draft of this model. Move it away, or give --save-model another name");
      }
      draft = run.files().output(beside);
    } else {
      draft = file;
    }
  }

  /** Whether a file is an unfinished model under a name that saving to the path may replace. */
  static boolean isDraftOf(Path path, Path file) {
    Path name = file.toAbsolutePath().normalize();
    Path saved = path.toAbsolutePath().normalize();
    return (name.equals(saved) || name.equals(beside(saved))) && unfinished(file).isPresent();
  }

  /** Where the best parameters so far are kept, if anywhere. */
  Optional<Path> draftPath() {
    return Optional.ofNullable(draft).map(OutputFile::path);
  }

  void saveDraft(Covariance best) {
    if (draft != null) {
      save(best, false, draft);
    }
  }

  void finish(Covariance estimate) throws IOException {
    save(estimate, true, file);
    run.result().row("Model saved in", file.path().toString());
    if (draft != null && !draft.path().equals(file.path()) && run.console().leads()) {
      Files.deleteIfExists(draft.path());
    }
  }

  private void save(Covariance covariance, boolean finished, OutputFile target) {
    if (run.console().leads()) {
      Dataset rows = data.rows();
      ModelFile.write(
          new Model(
              covariance,
              data.model().mean(),
              data.model().transform(),
              rows.columns(),
              Model.TimeKind.of(rows),
              reml,
              finished),
          target);
    }
  }

  private boolean modelsTheSameColumn(Model other) {
    ColumnChoice own = data.rows().columns();
    return Objects.equals(own.value(), other.columns().value())
        && own.coordinates().equals(other.columns().coordinates());
  }

  private static Path beside(Path path) {
    return Path.of(path + ".unfinished");
  }

  private static Optional<Model> unfinished(Path path) {
    try {
      return Optional.of(path)
          .filter(Files::isRegularFile)
          .map(found -> ModelFile.read(Source.of(found)))
          .filter(model -> !model.finished());
    } catch (BadInputException _) {
      return Optional.empty();
    }
  }
}
