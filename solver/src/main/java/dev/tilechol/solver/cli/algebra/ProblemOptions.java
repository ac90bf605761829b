package dev.tilechol.solver.cli.algebra;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.cli.data.ColumnChoice;
import dev.tilechol.solver.cli.data.DataOptions;
import dev.tilechol.solver.cli.data.Dataset;
import dev.tilechol.solver.cli.data.MatrixOption;
import dev.tilechol.solver.cli.frame.Given;
import dev.tilechol.solver.cli.frame.RowNames;
import dev.tilechol.solver.cli.frame.Text;
import dev.tilechol.solver.cli.frame.UsageException;
import dev.tilechol.solver.cli.options.GridOptions;
import dev.tilechol.solver.cli.options.KernelOptions;
import dev.tilechol.solver.cli.options.Run;
import dev.tilechol.solver.cli.statistics.Model;
import dev.tilechol.solver.cli.statistics.ModelOption;
import dev.tilechol.solver.cli.statistics.Observed;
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
      Given.refuseAllOf(command, "with --matrix", GridOptions.class, KernelOptions.class);
    }
    if (data.given()) {
      Given.refuseAllOf(command, "with --data", GridOptions.class);
      Given.refuse(command, "on the matrix, which has no trend", "--covariates");
    } else {
      Given.refuseAllOf(command, "without --data", DataOptions.class, ModelOption.class);
    }
  }

  /** The matrix that the options name, or else that of the default grid. */
  Problem read(Run run) {
    if (entries.given()) {
      run.console().nameRows(RowNames.ofMatrix());
      SymmetricMatrix matrix = entries.read(run.files());
      run.result().row("Matrix", Text.count(matrix.size(), "row"));
      return new Problem(matrix, null);
    }
    return data.given() ? fromData(run) : fromGrid(run);
  }

  private Problem fromGrid(Run run) {
    Covariance covariance = kernel.forGrid();
    Points points = grid.pointsOr(DEFAULT_GRID);
    run.result()
        .row(
            "Grid",
            Text.count(points.size(), "point")
                + " in "
                + Text.count(points.dimensions(), "dimension"));
    KernelOptions.describe(run.result(), covariance, points);
    return new Problem(covariance.over(points), null);
  }

  private Problem fromData(Run run) {
    Model model = saved.read(run, data.columns(), kernel);
    ColumnChoice columns = model == null ? data.columns() : model.columns();
    boolean hasTime = columns.time() != null;
    Covariance covariance = model == null ? kernel.forData(hasTime) : model.covariance();
    Dataset rows = run.accept(data.read(run.files(), columns));
    Points points = Observed.points(rows);
    KernelOptions.describe(run.result(), covariance, points);
    double[] noise = rows.noise();
    return new Problem(
        noise == null ? covariance.over(points) : covariance.over(points, noise), rows);
  }
}
