package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.Raster;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.inputs.table.Column;
import dev.tilechol.inputs.table.ColumnFiles;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.statistics.FarSites;
import dev.tilechol.solver.statistics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The sites at which a command gives results: rows of a table, or a regular array of points. */
sealed interface OutputSites {
  Points points();

  Sites sites();

  /** The names of the spatial axes. */
  List<String> axisNames();

  /** The sites' first coordinates, as a map shows them. */
  default double[] eastings() {
    Points points = points();
    return points.isLonLat() ? DataExtent.unbroken(points.coordinates(0)) : points.coordinates(0);
  }

  /** The cells whose centres the sites are. Sites that form no grid are refused. */
  default Raster raster() {
    return Raster.through(eastings(), points().coordinates(1));
  }

  default void refuseIfFarFrom(ModelledData data) {
    FarSites.refuse(DatasetConversion.points(data.rows()), points(), data.covariance(), "--as-is");
  }

  /** Refuses, before the work, results whose names the output would hold twice. */
  void checkNames(List<String> names);

  /** Writes the sites' own columns and then the results, which have one entry for each site. */
  void write(OutputFile file, List<String> names, double[][] results);

  /** The same on the process that writes files, with a line in the summary. */
  default void save(SolverSession run, OutputFile file, List<String> names, double[][] results) {
    if (run.console().leads()) {
      write(file, names, results);
    }
    run.result().row("Written to", file.path().toString());
  }

  /** Adds the number of sites to the result. */
  default void describe(SolverSession run) {
    int count = points().size();
    run.result().put("sites", count);
    run.result().row("Sites", Formatting.count(count));
  }

  /** Says that the sites get the mean noise of the data, if they do. */
  default void noteMeanNoise(SolverSession run, Dataset data) {
    double[] noise = data.noise();
    if (noise != null && sites().noise().isEmpty()) {
      run.console()
          .note(
              "the sites have no column \""
                  + data.columns().noise()
                  + "\", so each gets the data's mean noise variance, "
                  + Formatting.number(Vectors.mean(noise), 4));
    }
  }

  /** Rows of a table. The output repeats the columns in {@code kept}. */
  record Listed(Dataset rows, List<Column> kept) implements OutputSites {
    /** Reads sites for some data. Unless they are taken as they are, far ones are refused. */
    static Listed near(
        SolverSession run, Source file, ModelledData data, boolean asIs, boolean keepAllColumns) {
      Listed sites = accept(run, Dataset.sites(file, data.rows()), keepAllColumns);
      if (!asIs) {
        sites.refuseIfFarFrom(data);
      }
      return sites;
    }

    /** Rows that were read as sites. It tells the user how they were read. */
    static Listed accept(SolverSession run, Dataset rows, boolean keepAllColumns) {
      rows.notes().forEach(run.console()::note);
      rows.warnings().forEach(run.console()::warn);
      return new Listed(rows, keepAllColumns ? rows.table().columns() : rows.placeColumns());
    }

    @Override
    public Points points() {
      return DatasetConversion.points(rows);
    }

    @Override
    public Sites sites() {
      // The command refuses far sites itself, before the work.
      return DatasetConversion.sites(rows).allowFar();
    }

    @Override
    public List<String> axisNames() {
      return rows.columns().coordinates();
    }

    @Override
    public void checkNames(List<String> names) {
      ColumnFiles.checkNames(kept, names);
    }

    @Override
    public void write(OutputFile file, List<String> names, double[][] results) {
      double[][] spread = Arrays.stream(results).map(rows::spread).toArray(double[][]::new);
      ColumnFiles.write(file, kept, names, spread);
    }
  }

  /** A grid, or the centres of some cells. */
  record Regular(Points points, List<String> axisNames, @Nullable Raster cells)
      implements OutputSites {
    @Override
    public Sites sites() {
      return Sites.of(points).allowFar();
    }

    @Override
    public double[] eastings() {
      return points.coordinates(0);
    }

    @Override
    public Raster raster() {
      return cells != null ? cells : OutputSites.super.raster();
    }

    @Override
    public void checkNames(List<String> names) {
      for (String axis : axisNames) {
        if (names.contains(axis.toLowerCase(Locale.ROOT))) {
          throw new UsageException(
              "the coordinate \"" + axis + "\" has the name of a result. Rename it.");
        }
      }
    }

    @Override
    public void write(OutputFile file, List<String> names, double[][] results) {
      List<String> allNames = new ArrayList<>(axisNames);
      allNames.addAll(names);
      int axes = axisNames.size();
      double[][] columns = new double[allNames.size()][];
      Arrays.setAll(columns, c -> c < axes ? points.coordinates(c) : results[c - axes]);
      ColumnFiles.write(file, allNames, columns);
    }
  }
}
