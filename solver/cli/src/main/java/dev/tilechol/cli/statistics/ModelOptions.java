package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.ColumnChoice;
import dev.tilechol.cli.data.DataOptions;
import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.frame.Values;
import dev.tilechol.cli.options.KernelOptions;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.solver.api.Mean;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that name observations and say how to model them. */
final class ModelOptions {
  @Mixin DataOptions data;

  @Option(
      names = "--mean",
      paramLabel = "FORM",
      converter = MeanForm.class,
      description = "constant (default), linear in the coordinates, or a known number.")
  @Nullable Mean mean;

  @Mixin KernelOptions kernel;
  @Mixin private ModelOption saved;

  /** The model and its data, where the covariance must be typed or saved. */
  ModelledData modelled(SolverSession run) {
    requireData();
    return modelled(run, model(run, columns -> kernel.forData(columns.time() != null)));
  }

  /** Reads the data for a model. */
  ModelledData modelled(SolverSession run, Model model) {
    if (model.columns().value() == null) {
      throw new UsageException("name the column of observations with --value COLUMN.");
    }
    Dataset rows = run.accept(data.read(run.files(), model.columns()));
    model.requireSameTime(rows);
    return new ModelledData(rows, model, DatasetConversion.of(rows, model.mean()));
  }

  /** The model as typed and saved; with none saved, its covariance comes from {@code unsaved}. */
  Model model(SolverSession run, Function<ColumnChoice, Covariance> unsaved) {
    return complete(saved.read(run, data.columns(), kernel), unsaved);
  }

  /** The same as the start of a fit, which is to be saved in the given file. */
  Model start(
      SolverSession run, @Nullable Path saveTo, Function<ColumnChoice, Covariance> unsaved) {
    return complete(saved.readStart(run, data.columns(), kernel, saveTo), unsaved);
  }

  private Model complete(@Nullable Model read, Function<ColumnChoice, Covariance> unsaved) {
    Model base = read != null ? read : Model.typed(unsaved.apply(data.columns()), data.columns());
    return mean == null ? base : base.withMean(mean);
  }

  void requireData() {
    if (!data.given()) {
      throw new UsageException("name the table of observations with --data FILE.");
    }
  }

  static final class MeanForm implements ITypeConverter<Mean> {
    @Override
    public Mean convert(String text) {
      String form = text.strip().toLowerCase(Locale.ROOT);
      if (form.matches("[-+.\\d].*")) {
        return Mean.known(Values.real(form));
      }
      return switch (form) {
        case "constant" -> Mean.constant();
        case "linear" -> Mean.linear();
        default -> throw new TypeConversionException("must be constant, linear or a number");
      };
    }
  }
}
