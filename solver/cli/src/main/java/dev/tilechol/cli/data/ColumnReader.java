package dev.tilechol.cli.data;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.Numbers;
import dev.tilechol.inputs.table.Column;
import dev.tilechol.inputs.table.DateOrder;
import dev.tilechol.inputs.table.Labels;
import dev.tilechol.inputs.table.Table;
import dev.tilechol.inputs.table.Timestamps;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoublePredicate;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads single columns, with NaN or an empty label for what is missing. A column of the sites is
 * judged together with the same column of the observations.
 */
final class ColumnReader {
  /** A column of times, which are days if they were dates. */
  @SuppressWarnings("ArrayRecordComponent") // A carrier of an array, which nothing compares.
  record Times(double[] values, boolean dated, DateOrder order) {}

  private final Table table;
  private final ReadingRules rules;
  private final List<String> warnings;

  ColumnReader(Table table, ReadingRules rules, List<String> warnings) {
    this.table = table;
    this.rules = rules;
    this.warnings = warnings;
  }

  /** The numbers, among which the fill codes that {@code suspect} allows may be missing. */
  double[] numbers(Column column, double @Nullable [] observed, DoublePredicate suspect) {
    return withoutFills(column, column.numbers(), observed, suspect);
  }

  /**
   * Dates or numbers, of the same kind as the observations' if there are any.
   *
   * @param seenIn the name of the observations' file
   * @param orderElsewhere asked if the column's own dates leave the order of day and month open
   */
  Times times(
      Column column,
      @Nullable Times seen,
      String seenIn,
      Supplier<DateOrder> orderElsewhere,
      DoublePredicate suspect) {
    double[] observed = seen == null ? null : seen.values();
    boolean spelled = Timestamps.areSpelledOut(column);
    boolean packed = !spelled && Timestamps.arePacked(column);
    if (packed && seen != null && observed != null && !seen.dated()) {
      // A few of the sites' numbers can spell a date by chance.
      double site = Arrays.stream(column.numericTimes()).filter(Double::isFinite).max().orElse(0);
      packed =
          site > 2 * Arrays.stream(observed).max().orElse(0)
              || 2 * site < Arrays.stream(observed).min().orElse(0);
    }
    boolean dated = spelled || packed;
    double[] numbers = dated ? null : column.numericTimes();
    if (seen != null && seen.dated() != dated) {
      String kinds = dated ? "dates, but numbers" : "numbers, but dates";
      throw BadInputException.inFile(
          table.name(), "column \"" + column.name() + "\" holds " + kinds + " in " + seenIn);
    }
    if (numbers != null) {
      return new Times(withoutFills(column, numbers, observed, suspect), false, DateOrder.NONE);
    }
    DateOrder order = Timestamps.order(column);
    if (seen != null && seen.order().isSettled()) {
      order = seen.order();
    } else if (order == DateOrder.OPEN) {
      DateOrder other = orderElsewhere.get();
      order = other.isSettled() ? other : order;
    }
    var codes = new TreeSet<Double>();
    double[] days =
        Timestamps.days(
            column,
            order,
            value -> {
              boolean fill = rules.fillCodes() && FillCodes.isCode(value);
              if (fill) {
                codes.add(value);
              }
              return fill;
            });
    for (double code : codes) {
      warnOfFill(
          column,
          IntStream.range(0, days.length)
              .filter(row -> Numbers.parse(column.text(row)) == code)
              .toArray());
    }
    if (packed) {
      int first =
          IntStream.range(0, days.length)
              .filter(row -> !Double.isNaN(days[row]))
              .findFirst()
              .orElse(0);
      warnings.add(
          place(column, first) + ", which was read as a date that starts with its year and month");
    }
    return new Times(days, true, order);
  }

  /**
   * Labels in one spelling each: that of the observations, or else the most common.
   *
   * @param open whether they name groups, which the observations need not have
   */
  String[] labels(Column column, String @Nullable [] observed, boolean open) {
    Set<String> known = observed == null ? Set.of() : new HashSet<>(Arrays.asList(observed));
    String[] labels = Labels.of(column, known);
    Map<String, String> usual =
        rules.asIs() ? Map.of() : Labels.spellings(observed == null ? labels : observed);
    var spellings = new HashMap<String, String>();
    int merged = -1;
    for (int row = 0; row < labels.length; row++) {
      String written = labels[row];
      labels[row] =
          spellings.computeIfAbsent(written, label -> usual.getOrDefault(Labels.key(label), label));
      merged = merged < 0 && !labels[row].equals(written) ? row : merged;
      if (!open && observed != null && !written.isEmpty() && !known.contains(labels[row])) {
        throw column.refusal(row, "no complete row of the observations has that category");
      }
    }
    if (merged >= 0) {
      warnings.add(
          place(column, merged)
              + ", which was read as the label "
              + labels[merged]
              + ". --as-is keeps spellings apart.");
    }
    long numeric = spellings.keySet().stream().filter(ColumnReader::isNumeric).count();
    if (observed == null
        && !open
        && numeric > 0
        && numeric < spellings.size() - (spellings.containsKey("") ? 1 : 0)) {
      int word =
          IntStream.range(0, labels.length)
              .filter(row -> !labels[row].isEmpty() && !isNumeric(labels[row]))
              .findFirst()
              .orElse(0);
      warnings.add(
          place(column, word)
              + " among numbers, so it was read as categories. If that marks a missing value, name it with --missing.");
    }
    return labels;
  }

  /** Two columns end to end, of which the second may be absent. */
  static double[] joined(double[] own, double @Nullable [] observed) {
    return observed == null
        ? own
        : DoubleStream.concat(Arrays.stream(own), Arrays.stream(observed)).toArray();
  }

  private static boolean isNumeric(String label) {
    return !Double.isNaN(Numbers.parse(label.replace(',', '.')));
  }

  private double[] withoutFills(
      Column column, double[] values, double @Nullable [] observed, DoublePredicate suspect) {
    for (double code :
        rules.fillCodes() ? FillCodes.find(joined(values, observed)) : List.<Double>of()) {
      // What the observations have kept is a number at the sites too.
      boolean real = observed != null && Arrays.stream(observed).anyMatch(value -> value == code);
      if (!real && suspect.test(code)) {
        int[] rows = IntStream.range(0, values.length).filter(row -> values[row] == code).toArray();
        Arrays.stream(rows).forEach(row -> values[row] = Double.NaN);
        warnOfFill(column, rows);
      }
    }
    return values;
  }

  private void warnOfFill(Column column, int[] rows) {
    warnings.add(
        place(column, rows[0])
            + ", a fill code far outside its other values, which was read as missing in "
            + (rows.length == 1 ? "that row" : rows.length + " rows")
            + ". --missing none or --as-is reads it as a number.");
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
}
