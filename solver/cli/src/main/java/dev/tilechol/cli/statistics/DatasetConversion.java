package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.ColumnChoice;
import dev.tilechol.cli.data.Covariate;
import dev.tilechol.cli.data.Dataset;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Observations;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.api.Transform;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The rows of a table, in the library's terms. */
public final class DatasetConversion {
  private static final List<String> GLOBE_AXES =
      List.of("cartesian_x", "cartesian_y", "cartesian_z");

  private DatasetConversion() {}

  /** Where and when the rows are. */
  public static Points points(Dataset rows) {
    Points places = points(rows.coordinates(), rows.columns());
    double[] times = rows.times();
    return rows.formula().addTo(times == null ? places : places.withTime(times));
  }

  /** Places whose axes, and any time that they are given, have the names of these columns. */
  static Points points(double[][] axes, ColumnChoice columns) {
    Points places = columns.lonLat() ? Points.lonLat(axes[0], axes[1]) : Points.euclidean(axes);
    List<String> names = new ArrayList<>(columns.formula().axes());
    if (names.size() != axes.length) {
      // A formula may name one column of points.
      names =
          new ArrayList<>(
              names.isEmpty()
                  ? columns.coordinates()
                  : Collections.nCopies(axes.length, names.getFirst()));
    }
    Optional.ofNullable(columns.time()).ifPresent(names::add);
    return names.isEmpty() ? places : places.named(names.toArray(String[]::new));
  }

  static Sites sites(Dataset rows) {
    Sites sites = Sites.of(points(rows));
    for (Covariate covariate : rows.covariates()) {
      sites =
          switch (covariate) {
            case Covariate.Numbers(String name, double[] values) ->
                sites.withCovariate(name, values);
            case Covariate.Categories(String name, String[] labels) ->
                sites.withCategories(name, labels);
          };
    }
    double[] noise = rows.noise();
    return noise == null ? sites : sites.withNoise(noise);
  }

  /** The values of rows that were read as observations. */
  static double[] values(Dataset rows) {
    return Objects.requireNonNull(rows.values());
  }

  /** Refuses, with its line, the first value that the transform does not take. */
  static void requireAdmitted(Dataset rows, Transform transform) {
    double[] values = rows.values();
    for (int row = 0; values != null && row < values.length; row++) {
      if (!transform.admits(values[row])) {
        throw rows.table()
            .column(Objects.requireNonNull(rows.asked().value()))
            .refusal(
                rows.tableRows()[row],
                "--transform log needs values above zero. If that marks a missing value, name it with --missing.");
      }
    }
  }

  /** The rows as observations. A linear mean's slopes are named after the columns. */
  static Observations of(Dataset rows, Mean mean, Transform transform) {
    requireAdmitted(rows, transform);
    List<String> axes = rows.columns().lonLat() ? GLOBE_AXES : rows.columns().coordinates();
    return GaussianProcess.of(sites(rows), values(rows))
        .withTransform(transform)
        .withMean(mean instanceof Mean.Linear ? new Mean.Linear(axes) : mean);
  }
}
