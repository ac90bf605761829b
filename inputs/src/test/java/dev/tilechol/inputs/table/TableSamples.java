package dev.tilechol.inputs.table;

import static dev.tilechol.inputs.files.Sources.pick;

import dev.tilechol.inputs.files.Sources;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** A random table of points, saved with a random mix of the habits of people and their programs. */
final class TableSamples {
  static final List<String> NAMES = List.of("x", "y", "höhe");

  final double[][] numbers;
  final String[] labels;
  final long[] lines;
  final byte[] file;
  final String text;

  private final Random random;
  private final String separator;
  private final boolean blanks;
  private final boolean commas;
  private final int quoting;
  private final String exponent;
  private final String minus;

  TableSamples(long seed) {
    random = new Random(seed);
    separator = pick(random, ",", ",", ", ", ";", "; ", "\t", " ", "   ", " \t", "|");
    blanks = separator.startsWith(" ");
    commas = !separator.startsWith(",") && random.nextInt(3) == 0;
    quoting = random.nextInt(3);
    exponent = pick(random, "", "", "", "e", "D");
    minus = pick(random, "-", "-", "−");
    int size = random.nextInt(4) == 0 ? random.nextInt(1, 4) : random.nextInt(1, 130);
    numbers = new double[NAMES.size()][size];
    labels = new String[size];
    lines = new long[size];
    List<String> all = write(size);
    text = String.join("\n", all);
    file = Sources.saved(all, random);
  }

  private List<String> write(int size) {
    var order = new ArrayList<>(List.of(0, 1, 2, 3));
    Collections.shuffle(order, random);
    String rowNames = pick(random, "none", "none", "write.csv", "write.table");
    String tail =
        blanks ? pick(random, "", " ") : separator.repeat(Math.max(0, random.nextInt(-3, 3)));
    var all = new ArrayList<String>();
    for (int extra = random.nextInt(-3, 4); extra > 0; extra--) {
      all.add(
          pick(
              random,
              "",
              "Meuse survey, May 1993",
              "# x is in metres; so is y",
              "\"Flood\" plain",
              "Exported" + separator + "2020-04-03" + tail,
              "Stations: 12"));
    }
    var header = new ArrayList<String>(rowNames.equals("write.csv") ? List.of("\"\"") : List.of());
    for (int c : order) {
      String name = c < 3 ? NAMES.get(c) : "site";
      header.add(
          quoted(
              pick(random, name, name.toUpperCase(Locale.ROOT), blanks ? name : " " + name + " "),
              1));
    }
    all.add(String.join(separator, header) + tail);
    for (int row = 0; row < size; row++) {
      if (random.nextInt(20) == 0) {
        all.add(pick(random, "", "  ", separator.repeat(3), "# checked"));
      }
      var cells =
          new ArrayList<String>(
              rowNames.equals("none") ? List.of() : List.of("\"" + (row + 1) + "\""));
      for (int c : order) {
        cells.add(c < 3 ? quoted(number(c, row), 2) : label(row));
      }
      all.add(String.join(separator, cells) + tail);
      lines[row] = all.size();
    }
    return all;
  }

  private String number(int column, int row) {
    if (column == 2 && row > 0 && random.nextInt(8) == 0) {
      numbers[column][row] = Double.NaN;
      return pick(random, "NA", "NaN", "N/A", "nan", blanks ? "NA" : "");
    }
    // The first row has two decimals, which settles the meaning of any later 1,234.
    var value =
        BigDecimal.valueOf(random.nextInt(-999_999, 999_999), row == 0 ? 2 : random.nextInt(6));
    numbers[column][row] = value.doubleValue();
    String plain =
        exponent.isEmpty()
            ? value.toPlainString()
            : String.format(Locale.ROOT, "%.8e", value).replace("e", exponent);
    return (commas ? plain.replace('.', ',') : plain).replace("-", minus);
  }

  private String label(int row) {
    labels[row] = pick(random, "Ah", "Bw", "café", "a, b; c|d", "two words", "5\" pipe", "=1+2");
    return quoted(labels[row], 1);
  }

  private String quoted(String cell, int fromQuoting) {
    boolean needed = cell.contains("\"") || cell.contains(separator.substring(0, 1));
    return needed || quoting >= fromQuoting ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
  }
}
