package dev.tilechol.inputs.matrix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * The names by which saved factors know their correlation. A formula's is a head and its terms,
 * parted by | and with ; before each factor.
 */
public final class CorrelationText {
  private static final String MATERN = "matern ";
  private static final String FORMULA = "formula ";
  private static final String GROUP = "group";
  private static final String TABLE = "table";

  private CorrelationText() {}

  /**
   * The correlation with this {@link Correlation#name}.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static Correlation parse(String text) {
    if (!text.startsWith(FORMULA)) {
      return radial(text);
    }
    try {
      String[] parts = text.substring(FORMULA.length()).split("\\|", -1);
      int[] head = integers(parts[0]);
      return new FormulaCorrelation(
          Arrays.stream(parts).skip(1).map(CorrelationText::term).toList(), head[0], head[1]);
    } catch (IndexOutOfBoundsException e) {
      throw new IllegalArgumentException("there is no correlation " + text, e);
    }
  }

  static String of(FormulaCorrelation formula) {
    var text = new StringJoiner("|", FORMULA, "");
    text.add(formula.cutAxes() + " " + formula.deviationAxis());
    for (ProductTerm term : formula.terms()) {
      var parts = new StringJoiner(";").add(Double.toString(term.share()));
      for (RadialFactor factor : term.factors()) {
        String axes =
            Arrays.stream(factor.axes())
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(" "));
        parts.add(
            (factor.isGroup() ? GROUP : factor.shape().name())
                + ","
                + axes
                + ","
                + text(factor.scales()));
      }
      LabelTable table = term.table();
      if (table != null) {
        String rows =
            Arrays.stream(table.values())
                .map(CorrelationText::text)
                .collect(Collectors.joining(","));
        parts.add(TABLE + "," + table.axis() + "," + rows);
      }
      text.add(parts.toString());
    }
    return text.toString();
  }

  private static ProductTerm term(String text) {
    String[] parts = text.split(";", -1);
    List<RadialFactor> factors = new ArrayList<>();
    LabelTable table = null;
    for (int p = 1; p < parts.length; p++) {
      String[] fields = parts[p].split(",", -1);
      int[] axes = integers(fields[1]);
      double[][] rows =
          Arrays.stream(fields).skip(2).map(CorrelationText::numbers).toArray(double[][]::new);
      if (fields[0].equals(TABLE)) {
        table = new LabelTable(axes[0], rows);
      } else {
        boolean isGroup = fields[0].equals(GROUP);
        RadialCorrelation shape = isGroup ? RadialCorrelation.wendland() : radial(fields[0]);
        factors.add(new RadialFactor(shape, axes, rows[0], isGroup));
      }
    }
    return new ProductTerm(Double.parseDouble(parts[0]), factors, table);
  }

  private static RadialCorrelation radial(String text) {
    if (text.startsWith(MATERN)) {
      double smoothness = Double.parseDouble(text.substring(MATERN.length()));
      return RadialCorrelation.matern(smoothness, new MaternCorrelation(smoothness));
    }
    return switch (text) {
      case "exponential" -> RadialCorrelation.exponential();
      case "gaussian" -> RadialCorrelation.gaussian();
      case "wendland" -> RadialCorrelation.wendland();
      case "spherical" -> RadialCorrelation.spherical();
      default -> throw new IllegalArgumentException("there is no correlation " + text);
    };
  }

  private static String text(double[] numbers) {
    return Arrays.stream(numbers).mapToObj(Double::toString).collect(Collectors.joining(" "));
  }

  private static double[] numbers(String text) {
    return Arrays.stream(text.split(" ", -1)).mapToDouble(Double::parseDouble).toArray();
  }

  private static int[] integers(String text) {
    return Arrays.stream(text.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
  }
}
