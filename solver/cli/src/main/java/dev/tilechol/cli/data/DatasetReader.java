package dev.tilechol.cli.data;

import dev.tilechol.cli.data.ColumnReader.Times;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.inputs.table.Column;
import dev.tilechol.inputs.table.DateOrder;
import dev.tilechol.inputs.table.Labels;
import dev.tilechol.inputs.table.Table;
import dev.tilechol.inputs.table.TableRequest;
import dev.tilechol.inputs.table.Timestamps;
import dev.tilechol.solver.statistics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.DoublePredicate;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the chosen columns from a table, checks them, and drops the rows that cannot be used. */
final class DatasetReader {
  private final Table table;
  private final ColumnChoice choice;
  private final ReadingRules rules;
  private final boolean sites;
  private final @Nullable Dataset observations;
  private final CompleteRows complete;
  private final List<String> warnings;
  private final ColumnReader reader;
  private final FormulaCells cells = new FormulaCells();

  private DatasetReader(
      Source source,
      ColumnChoice choice,
      ReadingRules rules,
      boolean sites,
      @Nullable Dataset observations) {
    boolean usual = choice.coordinates().isEmpty();
    var expected = new ArrayList<>(usual ? Geometry.USUAL_NAMES : choice.coordinates());
    expected.addAll(choice.covariates());
    expected.addAll(choice.formula().further());
    for (String name : new @Nullable String[] {choice.time(), choice.value(), choice.noise()}) {
      if (name != null) {
        expected.add(name);
      }
    }
    this.table = Table.read(source, new TableRequest(expected, rules.missing(), sites));
    // Sites with no header can only follow columns that were given by number.
    this.choice = observations == null || table.hasHeader() ? choice : positions(observations);
    this.rules = rules;
    this.sites = sites;
    this.observations = observations;
    this.complete = new CompleteRows(table);
    this.warnings = new ArrayList<>(table.warnings());
    this.reader = new ColumnReader(table, rules, warnings);
  }

  static Dataset observations(
      Source source, ColumnChoice choice, ReadingRules rules, @Nullable Source comingSites) {
    return new DatasetReader(source, choice, rules, false, null).read(comingSites);
  }

  static Dataset sites(
      Source source, ColumnChoice choice, ReadingRules rules, @Nullable Dataset observations) {
    return new DatasetReader(source, choice, rules, true, observations).read(null);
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
        named.noise(),
        asked.formula());
  }

  private Dataset read(@Nullable Source comingSites) {
    boolean afterPoints = observations != null && observations.asked().coordinates().size() == 1;
    Geometry geometry = Geometry.of(table, choice, afterPoints);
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
    var all = new ArrayList<>(geometry.axes());
    all.addAll(trend);
    Stream.of(time, value, noise).filter(Objects::nonNull).forEach(all::add);
    choice.formula().further().forEach(name -> all.add(table.column(name)));
    table.interpret(all);

    var checks = new GlobeChecks(table, choice, geometry);
    if (questionsPlaces()) {
      checks.refuseSwappedNames();
    }
    double[][] axes = axes(geometry, checks, comingSites);
    readFurther(comingSites);
    Times times = time == null ? null : times(time, observedTimes(), comingSites);
    double[] values = value == null ? null : values(value);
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
    if (values != null && !sites && !rules.keepCopies()) {
      var place = new ArrayList<>(List.of(axes));
      if (times != null) {
        place.add(times.values());
      }
      rows = withoutCopies(rows, place, values, variances, covariates);
    }
    for (int axis = 0; axis < axes.length; axis++) {
      axes[axis] = Vectors.pick(axes[axis], rows);
    }
    if (questionsPlaces()) {
      checks.checkForDegrees(axes, warnings);
    }
    var names = new ArrayList<String>();
    for (int c = 0; c < covariates.size(); c++) {
      names.add(covariates.get(c).name());
      covariates.set(c, pick(covariates.get(c), rows));
    }
    return new Dataset(
        table,
        rows,
        rules,
        choice,
        new ColumnChoice(
            geometry.names(),
            geometry.lonLat(),
            name(time),
            name(value),
            names,
            name(noise),
            choice.formula()),
        axes,
        times == null ? null : Vectors.pick(times.values(), rows),
        times != null && times.dated(),
        times == null ? DateOrder.NONE : times.order(),
        values == null ? null : Vectors.pick(values, rows),
        variances == null ? null : Vectors.pick(variances, rows),
        covariates,
        cells.keep(rows),
        choice.coordinates().isEmpty()
            ? List.of(table.name() + ": took " + geometry.option())
            : List.of(),
        warnings);
  }

  /** Sites follow their observations, and --as-is takes a table at its word. */
  private boolean questionsPlaces() {
    return observations == null && !rules.asIs();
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

  private double[][] axes(Geometry geometry, GlobeChecks checks, @Nullable Source comingSites) {
    var axes = new double[geometry.names().size()][];
    for (int axis = 0; axis < axes.length; axis++) {
      Column column = geometry.axes().get(axis);
      boolean longitude = axis == 0;
      DoublePredicate suspect =
          geometry.lonLat()
              ? code -> longitude ? code < -180 || code > 540 : Math.abs(code) > 90
              : this::isNoPlace;
      axes[axis] =
          mayHoldDates(geometry, axis)
              ? formulaNumbers(choice.formula().axes().get(axis), column, comingSites)
              : needed(column, reader.numbers(column, observedAxis(axis), suspect));
    }
    checks.refuseImpossibleLatitudes(axes);
    if (axes.length > 1 && !rules.asIs()) {
      dropFarOrigin(axes[0], axes[1], geometry.lonLat());
    }
    return axes;
  }

  /** A formula has no --time. Map coordinates must not be taken for dates such as 20010203. */
  private boolean mayHoldDates(Geometry geometry, int axis) {
    List<String> names = choice.formula().axes();
    return names.size() == geometry.axes().size()
        && !geometry.lonLat()
        && (names.size() == 1
            || axis > 1
            || (observations != null && observations.formula().numbers.containsKey(names.get(axis)))
            || Timestamps.areSpelledOut(geometry.axes().get(axis)));
  }

  private void readFurther(@Nullable Source comingSites) {
    for (String name : choice.formula().numbers()) {
      formulaNumbers(name, table.column(name), comingSites);
    }
    for (String name : choice.formula().labels()) {
      String[] seen = observations == null ? null : observations.formula().labels.get(name);
      boolean open = choice.formula().openLabels().contains(name);
      cells.labels.put(name, labels(table.column(name), seen, open));
    }
  }

  private double[] formulaNumbers(String name, Column column, @Nullable Source comingSites) {
    Times seen = observations == null ? null : observations.formula().numbers.get(name);
    Times read = times(column, seen, comingSites);
    cells.numbers.put(name, read);
    return read.values();
  }

  private @Nullable Times observedTimes() {
    double[] seen = observations == null ? null : observations.times();
    return observations == null || seen == null
        ? null
        : new Times(seen, observations.dated(), observations.dateOrder());
  }

  private void dropFarOrigin(double[] x, double[] y, boolean lonLat) {
    IntPredicate atOrigin = row -> x[row] == 0 && y[row] == 0;
    OptionalInt first = IntStream.range(0, x.length).filter(atOrigin).findFirst();
    if (first.isPresent()
        && Positions.originIsFar(
            ColumnReader.joined(x, observedAxis(0)),
            ColumnReader.joined(y, observedAxis(1)),
            lonLat)) {
      complete.needPosition(atOrigin);
      warnings.add(
          (table.name() + ":" + table.line(first.getAsInt()))
              + ": (0, 0) lies far outside all other points, and was read as no position. --as-is reads it as a place.");
    }
  }

  private double @Nullable [] observedAxis(int axis) {
    return observations == null || axis >= observations.coordinates().length
        ? null
        : observations.coordinates()[axis];
  }

  /** A site may well be put at 99, 999 or -1000, to see far beyond the data. */
  private boolean isNoPlace(double code) {
    return !sites || (!FillCodes.isRound(code) && (code <= -999 || code >= 9999));
  }

  private Times times(Column column, @Nullable Times seen, @Nullable Source comingSites) {
    Supplier<DateOrder> atSites =
        () ->
            comingSites == null
                ? DateOrder.NONE
                : Table.read(
                        comingSites,
                        new TableRequest(List.of(column.name()), rules.missing(), true))
                    .find(column.name())
                    .map(Timestamps::order)
                    .orElse(DateOrder.NONE);
    String seenIn = observations == null ? "" : observations.name();
    Times times = reader.times(column, seen, seenIn, atSites, this::isNoPlace);
    complete.need(column, row -> Double.isNaN(times.values()[row]));
    return times;
  }

  private double[] values(Column column) {
    double[] values =
        reader.numbers(column, observations == null ? null : observations.values(), _ -> true);
    return sites ? values : needed(column, values);
  }

  private double[] variances(Column column) {
    double[] observed = observations == null ? null : observations.noise();
    double[] variances = reader.numbers(column, observed, _ -> true);
    var unknown = new BitSet();
    for (int row = 0; row < variances.length; row++) {
      if (variances[row] < 0) {
        throw column.refusal(row, "a noise variance cannot be negative");
      }
      unknown.set(row, Double.isNaN(variances[row]));
    }
    if (observed != null && !unknown.isEmpty()) {
      double mean = Arrays.stream(observed).average().orElseThrow();
      unknown.stream().forEach(row -> variances[row] = mean);
      warnings.add(
          (table.name() + ": sites with no value for \"" + column.name())
              + ("\" get the data's mean noise (" + complete.lines(unknown) + ")"));
    }
    return needed(column, variances);
  }

  /** A column of the trend; at sites it is of the same kind as the observed one. */
  private Covariate covariate(Column column, @Nullable Covariate observed) {
    return switch (observed) {
      case Covariate.Numbers(String name, double[] seen) -> numbers(name, column, seen);
      case Covariate.Categories(String name, String[] seen) -> categories(name, column, seen);
      case null ->
          Labels.areIn(column)
              ? categories(column.name(), column, null)
              : numbers(column.name(), column, null);
    };
  }

  private Covariate numbers(String name, Column column, double @Nullable [] observed) {
    return new Covariate.Numbers(name, needed(column, reader.numbers(column, observed, _ -> true)));
  }

  private Covariate categories(String name, Column column, String @Nullable [] observed) {
    return new Covariate.Categories(name, labels(column, observed, false));
  }

  private String[] labels(Column column, String @Nullable [] observed, boolean open) {
    String[] labels = reader.labels(column, observed, open);
    complete.need(column, row -> labels[row].isEmpty());
    return labels;
  }

  private double[] needed(Column column, double[] values) {
    complete.need(column, row -> Double.isNaN(values[row]));
    return values;
  }

  private int[] withoutCopies(
      int[] rows,
      List<double[]> place,
      double[] values,
      double @Nullable [] noise,
      List<Covariate> covariates) {
    // Adding zero makes one number of 0 and -0.
    IntFunction<List<?>> content =
        row -> {
          var cells =
              new ArrayList<Object>(
                  List.of(values[row] + 0.0, noise == null ? 0 : noise[row] + 0.0));
          for (Covariate covariate : covariates) {
            cells.add(
                switch (covariate) {
                  case Covariate.Numbers numbers -> numbers.values()[row] + 0.0;
                  case Covariate.Categories categories -> categories.labels()[row];
                });
          }
          return cells;
        };
    IntFunction<List<?>> where =
        row -> {
          List<Object> all = cells.at(row);
          place.forEach(axis -> all.add(axis[row] + 0.0));
          return all;
        };
    BitSet copies = Copies.find(rows, where, content, values);
    if (!copies.isEmpty()) {
      warnings.add(
          (table.name() + ": dropped " + copies.cardinality() + " of " + table.size())
              + (" rows as exact copies of earlier ones ("
                  + complete.lines(copies)
                  + "). --as-is keeps them."));
    }
    return Arrays.stream(rows).filter(row -> !copies.get(row)).toArray();
  }

  private static @Nullable String name(@Nullable Column column) {
    return column == null ? null : column.name();
  }

  private static Covariate pick(Covariate covariate, int[] rows) {
    return switch (covariate) {
      case Covariate.Numbers(String name, double[] values) ->
          new Covariate.Numbers(name, Vectors.pick(values, rows));
      case Covariate.Categories(String name, String[] labels) ->
          new Covariate.Categories(
              name, Arrays.stream(rows).mapToObj(row -> labels[row]).toArray(String[]::new));
    };
  }
}
