package dev.tilechol.cli.algebra;

import dev.tilechol.cli.data.ColumnChoice;
import dev.tilechol.cli.data.DataOptions;
import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.data.MatrixOption;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.RowNames;
import dev.tilechol.cli.frame.UnusedOptions;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.options.GridOptions;
import dev.tilechol.cli.options.KernelOptions;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.cli.statistics.DatasetConversion;
import dev.tilechol.cli.statistics.Model;
import dev.tilechol.cli.statistics.ModelOption;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The three ways to name a matrix: a grid, a table of points, or its entries. */
final class ProblemOptions {
  private static final int DEFAULT_GRID = 16_384;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Mixin private GridOptions grid;
  @Mixin private MatrixOption entries;
  @Mixin private DataOptions data;
  @Mixin private KernelOptions kernel;
  @Mixin private ModelOption saved;

  boolean given() {
    return grid.given() || entries.given() || data.given();
  }

  /** Refuses options that do not go with the chosen way. */
  void check() {
    if (Stream.of(grid.given(), entries.given(), data.given()).filter(is -> is).count() > 1) {
      throw new UsageException("--grid, --data and --matrix each name the matrix. Give only one.");
    }
    if (entries.given()) {
      UnusedOptions.refuseAllOf(command, "with --matrix", GridOptions.class, KernelOptions.class);
    }
    if (data.given()) {
      UnusedOptions.refuseAllOf(command, "with --data", GridOptions.class);
      UnusedOptions.refuse(command, "on the matrix, which has no trend", "--covariates");
    } else {
      UnusedOptions.refuseAllOf(command, "without --data", DataOptions.class, ModelOption.class);
    }
  }

  /** The matrix that the options name, or else that of the default grid. */
  MatrixInput read(SolverSession run) {
    if (entries.given()) {
      run.console().nameRows(RowNames.ofMatrix());
      SymmetricMatrix matrix = entries.read(run.files());
      run.result().row("Matrix", Formatting.count(matrix.size(), "row"));
      return new MatrixInput(matrix, null);
    }
    return data.given() ? fromData(run) : fromGrid(run);
  }

  private MatrixInput fromGrid(SolverSession run) {
    Covariance covariance = kernel.forGrid();
    Points points = grid.pointsOr(DEFAULT_GRID);
    run.result()
        .row(
            "Grid",
            Formatting.count(points.size(), "point")
                + " in "
                + Formatting.count(points.dimensions(), "dimension"));
    KernelOptions.describe(run.result(), covariance, points);
    return new MatrixInput(covariance.over(points), null);
  }

  private MatrixInput fromData(SolverSession run) {
    Model model = saved.read(run, data.columns(), kernel);
    boolean hasTime = data.columns().time() != null;
    Covariance covariance = model == null ? kernel.forData(hasTime) : model.covariance();
    ColumnChoice columns =
        model == null ? data.columns().forCovariance(covariance) : model.columns();
    Dataset rows = run.accept(data.readWithCopies(run.files(), columns));
    if (model != null) {
      model.requireSameTime(rows);
    }
    Points points = DatasetConversion.points(rows);
    KernelOptions.describe(run.result(), covariance, points);
    double[] noise = rows.noise();
    return new MatrixInput(
        noise == null ? covariance.over(points) : covariance.over(points, noise), rows);
  }
}
