package dev.tilechol.cli.data;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.Numbers;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.inputs.table.Column;
import dev.tilechol.inputs.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes the chosen columns from a table, checks them, and drops the rows that lack a cell. */
final class DatasetReader {
  private final Table table;
  private final ColumnChoice choice;
  private final boolean sites;
  private final @Nullable Dataset observations;
  private final CompleteRows complete;
  private final List<String> warnings;

  private DatasetReader(
      Source source, ColumnChoice choice, boolean sites, @Nullable Dataset observations) {
    var expected =
        new ArrayList<>(
            choice.coordinates().isEmpty() ? Geometry.USUAL_NAMES : choice.coordinates());
    expected.addAll(choice.covariates());
    for (String name : new @Nullable String[] {choice.time(), choice.value(), choice.noise()}) {
      if (name != null) {
        expected.add(name);
      }
    }
    this.table = Table.read(source, expected);
    // Sites with no header can only follow columns that were given by number.
    this.choice = observations == null || table.hasHeader() ? choice : positions(observations);
    this.sites = sites;
    this.observations = observations;
    this.complete = new CompleteRows(table);
    this.warnings = new ArrayList<>(table.warnings());
  }

  static Dataset observations(Source source, ColumnChoice choice) {
    return new DatasetReader(source, choice, false, null).read();
  }

  static Dataset sites(Source source, ColumnChoice choice, @Nullable Dataset observations) {
    return new DatasetReader(source, choice, true, observations).read();
  }

  private static ColumnChoice positions(Dataset observations) {
    ColumnChoice asked = observations.asked();
    ColumnChoice named = observations.columns();
    return new ColumnChoice(
        asked.coordinates(),
        asked.lonLat(),
        asked.time(),
        named.value(),
        asked.covariates(),
        named.noise());
  }

  private Dataset read() {
    Geometry geometry = Geometry.of(table, choice);
    Column time = choice.time() == null ? null : table.column(choice.time());
    Column value = optionalAtSites(choice.value());
    Column noise = optionalAtSites(choice.noise());
    List<Column> trend = covariateColumns(value);
    if (value != null && choice.coordinates().isEmpty() && geometry.axes().contains(value)) {
      throw BadInputException.inFile(
          table.name(),
          "column \""
              + value.name()
              + "\" is the value, so "
              + geometry.option()
              + " cannot be the default. Name the coordinates.");
    }

    double[][] axes = axes(geometry);
    double[] times = time == null ? null : times(time);
    double[] values =
        value == null
            ? null
            : sites ? checked(value, value.numbers()) : needed(value, value.numbers());
    double[] variances = noise == null ? null : variances(noise);
    var covariates = new ArrayList<Covariate>();
    for (Column column : trend) {
      covariates.add(
          covariate(
              column,
              observations == null ? null : observations.covariates().get(covariates.size())));
    }

    int[] rows = complete.rows();
    if (rows.length < table.size()) {
      warnings.add(complete.describe(sites ? "no results for" : "dropped"));
    }
    for (int axis = 0; axis < axes.length; axis++) {
      axes[axis] = pick(axes[axis], rows);
    }
    warnOfDegrees(geometry, axes);
    var names = new ArrayList<String>();
    for (int c = 0; c < covariates.size(); c++) {
      names.add(covariates.get(c).name());
      covariates.set(c, pick(covariates.get(c), rows));
    }
    return new Dataset(
        table,
        rows,
        choice,
        new ColumnChoice(
            geometry.names(), geometry.lonLat(), name(time), name(value), names, name(noise)),
        axes,
        times == null ? null : pick(times, rows),
        time != null && time.holdsDates(),
        values == null ? null : pick(values, rows),
        variances == null ? null : pick(variances, rows),
        covariates,
        choice.coordinates().isEmpty()
            ? List.of(table.name() + ": took " + geometry.option())
            : List.of(),
        warnings);
  }

  private @Nullable Column optionalAtSites(@Nullable String name) {
    if (name == null) {
      return null;
    }
    return sites ? table.find(name).orElse(null) : table.column(name);
  }

  private List<Column> covariateColumns(@Nullable Column value) {
    var columns = new ArrayList<Column>();
    for (String name : choice.covariates()) {
      Column column = table.column(name);
      if (column.equals(value) || columns.contains(column)) {
        String fault =
            column.equals(value)
                ? "is both the value and a covariate"
                : "is given twice as a covariate";
        throw BadInputException.inFile(table.name(), "column \"" + column.name() + "\" " + fault);
      }
      columns.add(column);
    }
    return columns;
  }

  private double[][] axes(Geometry geometry) {
    var axes = new double[geometry.axes().size()][];
    for (int axis = 0; axis < axes.length; axis++) {
      Column column = geometry.axes().get(axis);
      axes[axis] = needed(column, column.numbers());
    }
    for (int row = 0; geometry.lonLat() && row < table.size(); row++) {
      if (Math.abs(axes[1][row]) > 90) {
        String hint =
            Math.abs(axes[1][row]) > 360 && Plausibility.isFill(axes[1][row])
                ? "If that marks a missing value, write NA instead."
                : Math.abs(axes[1][row]) > 360
                    ? "Are lon and lat swapped, or projected? For projected ones use --coords."
                    : "Are lon and lat swapped?";
        throw geometry.axes().get(1).refusal(row, "a latitude lies between -90 and 90. " + hint);
      }
    }
    return axes;
  }

  private double[] times(Column column) {
    double[] times = needed(column, column.times());
    if (observations != null && observations.dated() != column.holdsDates()) {
      String kinds = observations.dated() ? "numbers, but dates" : "dates, but numbers";
      throw BadInputException.inFile(
          table.name(),
          "column \"" + column.name() + "\" holds " + kinds + " in " + observations.name());
    }
    if (column.holdsDates() && column.text(0).matches("\\d{8}")) {
      warnings.add(place(column, 0) + ", which was read as a year, month and day");
    }
    return times;
  }

  private double[] variances(Column column) {
    double[] variances = needed(column, column.numbers());
    for (int row = 0; row < variances.length; row++) {
      if (variances[row] < 0) {
        throw column.refusal(row, "a noise variance cannot be negative");
      }
    }
    return variances;
  }

  /** A column of the trend; at sites it is of the same kind as the observed one. */
  private Covariate covariate(Column column, @Nullable Covariate observed) {
    if (observed == null ? !column.holdsLabels() : observed instanceof Covariate.Numbers) {
      return new Covariate.Numbers(
          observed == null ? column.name() : observed.name(), needed(column, column.numbers()));
    }
    String[] labels = column.labels();
    complete.need(column, row -> labels[row].isEmpty());
    if (observed instanceof Covariate.Categories(String name, String[] seen)) {
      Set<String> known = new HashSet<>(Arrays.asList(seen));
      for (int row = 0; row < labels.length; row++) {
        if (!labels[row].isEmpty() && !known.contains(labels[row])) {
          throw column.refusal(row, "no complete row of the observations has that category");
        }
      }
      return new Covariate.Categories(name, labels);
    }
    warnOfOddLabels(column, labels);
    return new Covariate.Categories(column.name(), labels);
  }

  private void warnOfOddLabels(Column column, String[] labels) {
    var seen = new HashSet<String>();
    var spellings = new HashMap<String, String>();
    int number = -1;
    int twin = -1;
    for (int row = 0; row < labels.length; row++) {
      if (seen.add(labels[row])) {
        boolean numeric = !Double.isNaN(Numbers.parse(labels[row].replace(',', '.')));
        number = number < 0 && numeric ? row : number;
        String earlier = spellings.putIfAbsent(Plausibility.essence(labels[row]), labels[row]);
        if (earlier != null && twin < 0) {
          twin = row;
          warnings.add(place(column, row) + ", which was read as another category than " + earlier);
        }
      }
    }
    if (number >= 0) {
      warnings.add(place(column, number) + ", but words too, so it was read as categories");
    }
  }

  private double[] needed(Column column, double[] values) {
    complete.need(column, row -> Double.isNaN(values[row]));
    return checked(column, values);
  }

  private double[] checked(Column column, double[] values) {
    int row = Plausibility.firstFill(values);
    if (row >= 0) {
      warnings.add(
          place(column, row)
              + ", which looks like a fill value and was used as a number. If it marks a missing value, write NA instead.");
    }
    return values;
  }

  private void warnOfDegrees(Geometry geometry, double[][] axes) {
    for (int lon = 0;
        lon < 2 && axes.length == 2 && !geometry.lonLat() && observations == null;
        lon++) {
      if (Plausibility.spanTheGlobe(axes[lon], axes[1 - lon])) {
        String pair = geometry.names().get(lon) + "," + geometry.names().get(1 - lon);
        warnings.add(
            table.name()
                + ": the coordinates look like degrees that span the globe, and were taken as planar."
                + (" For distances on the sphere, give --lonlat " + pair + "."));
      }
    }
  }

  private String place(Column column, int row) {
    return table.name()
        + ":"
        + table.line(row)
        + ": column \""
        + column.name()
        + "\" holds "
        + column.text(row);
  }

  private static @Nullable String name(@Nullable Column column) {
    return column == null ? null : column.name();
  }

  private static Covariate pick(Covariate covariate, int[] rows) {
    return switch (covariate) {
      case Covariate.Numbers(String name, double[] values) ->
          new Covariate.Numbers(name, pick(values, rows));
      case Covariate.Categories(String name, String[] labels) ->
          new Covariate.Categories(
              name, Arrays.stream(rows).mapToObj(row -> labels[row]).toArray(String[]::new));
    };
  }

  private static double[] pick(double[] values, int[] rows) {
    var picked = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      picked[i] = values[rows[i]];
    }
    return picked;
  }
}
