package dev.tilechol.cli.frame;

import dev.tilechol.instrumentation.text.Figures;
import java.util.List;
import java.util.Locale;

/** Numbers and tables as people read them, the same in every locale. */
public final class Formatting {

  private Formatting() {}

  /** A result, to 10 significant digits. */
  public static String number(double value) {
    return number(value, 10);
  }

  /** A value to so many significant digits, with an exponent only if it is very large or small. */
  public static String number(double value, int digits) {
    return Figures.number(value, digits);
  }

  /** An estimate, to 3 significant digits. */
  public static String brief(double value) {
    return Figures.brief(value);
  }

  /** A result with the size of its error. */
  public static String withError(double value, double error) {
    return number(value) + " (error up to about " + number(error, 2) + ")";
  }

  /** A whole number, as in "16,384". */
  public static String count(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** A count with its noun, as in "1 rank" and "4 ranks". */
  public static String count(long value, String noun) {
    return count(value) + " " + noun + (value == 1 ? "" : "s");
  }

  /** A size in decimal units, as in "1.43 GB". */
  public static String bytes(long bytes) {
    return bytes((double) bytes);
  }

  /** A size that may be too great for a {@code long}. */
  public static String bytes(double bytes) {
    return Figures.bytes(bytes);
  }

  /** An exact size, as in "8 KiB". */
  public static String binaryBytes(long bytes) {
    return Figures.binaryBytes(bytes);
  }

  /** A duration in seconds, minutes or hours. */
  public static String seconds(double seconds) {
    if (seconds < 120) {
      return brief(seconds) + " s";
    }
    return seconds < 7200 ? brief(seconds / 60) + " min" : brief(seconds / 3600) + " h";
  }

  /** Items in a sentence, as in "a, b or c". */
  public static String list(List<String> items, String conjunction) {
    int last = items.size() - 1;
    return last == 0
        ? items.getFirst()
        : String.join(", ", items.subList(0, last)) + " " + conjunction + " " + items.get(last);
  }

  /** Rows of equal length, with their cells aligned on the left. */
  static String columns(List<List<String>> rows) {
    int[] widths = new int[rows.getFirst().size()];
    for (List<String> row : rows) {
      for (int c = 0; c < widths.length; c++) {
        widths[c] = Math.max(widths[c], row.get(c).length());
      }
    }
    var text = new StringBuilder();
    for (List<String> row : rows) {
      for (int c = 0; c < widths.length - 1; c++) {
        text.append(row.get(c)).repeat(' ', widths[c] + 2 - row.get(c).length());
      }
      text.append(row.getLast()).append('\n');
    }
    return text.toString();
  }
}
