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
import dev.tilechol.solver.api.Transform;
import java.nio.file.Path;
import java.util.List;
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

  @Option(
      names = "--transform",
      paramLabel = "NAME",
      converter = TransformName.class,
      description = "none (default), or log to model the logarithm of the values.")
  private @Nullable Transform transform;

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
    return new ModelledData(
        rows, model, DatasetConversion.of(rows, model.mean(), model.transform()));
  }

  /** The model as typed and saved; with none saved, its covariance comes from {@code unsaved}. */
  Model model(SolverSession run, Function<ColumnChoice, Covariance> unsaved) {
    Model read = saved.read(run, data.columns(), kernel);
    if (read != null && changesScale(read)) {
      throw new UsageException(
          "the model's variances hold for --transform "
              + Values.name(read.transform())
              + " alone. Fit again with the other transform.");
    }
    return complete(read, unsaved);
  }

  /** The same as the start of a fit, which is to be saved in the given file. */
  Model start(
      SolverSession run, @Nullable Path saveTo, Function<ColumnChoice, Covariance> unsaved) {
    Model read = saved.readStart(run, data.columns(), kernel, saveTo);
    if (read != null && changesScale(read) && read.mean() instanceof Mean.Known && mean == null) {
      throw new UsageException(
          "the model's known mean holds for --transform "
              + Values.name(read.transform())
              + " alone. Give a --mean too.");
    }
    return complete(read, unsaved);
  }

  private boolean changesScale(Model read) {
    return transform != null && transform != read.transform();
  }

  private Model complete(@Nullable Model read, Function<ColumnChoice, Covariance> unsaved) {
    Model base = read != null ? read : Model.typed(unsaved.apply(data.columns()), data.columns());
    return base.withMean(mean == null ? base.mean() : mean)
        .withTransform(transform == null ? base.transform() : transform);
  }

  void requireData() {
    if (!data.given()) {
      throw new UsageException("name the table of observations with --data FILE.");
    }
  }

  static final class TransformName implements ITypeConverter<Transform> {
    @Override
    public Transform convert(String text) {
      return Values.choice(text, List.of(Transform.values()));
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
