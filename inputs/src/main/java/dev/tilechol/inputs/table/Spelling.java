package dev.tilechol.inputs.table;

import dev.tilechol.inputs.files.Numbers;
import java.util.Locale;
import java.util.Set;

/** What the text of one cell can mean, before its neighbours are known. */
final class Spelling {
  private static final Set<String> NO_LABEL =
      Set.of("", "na", "n/a", "nan", "#n/a", "<na>", "null");

  /** These could be labels, but not numbers. */
  private static final Set<String> NO_NUMBER =
      Set.of("-nan", "+nan", "n.a.", "nat", "none", "missing", "#nv", "\\n", ".", "-", "--", "?");

  private static final int LONGEST_MARK = 7;

  private Spelling() {}

  /** Whether a cell among labels stands for no value. */
  static boolean isMissingLabel(String cell) {
    return cell.length() <= LONGEST_MARK && NO_LABEL.contains(cell.toLowerCase(Locale.ROOT));
  }

  /** Whether a cell among numbers or times stands for no value. */
  static boolean isMissing(String cell) {
    return isMissingLabel(cell)
        || (cell.length() <= LONGEST_MARK && NO_NUMBER.contains(cell.toLowerCase(Locale.ROOT)));
  }

  /** Whether a cell is a number, with either decimal mark. */
  static boolean isNumber(String cell) {
    if (cell.isEmpty() || Character.isLetter(cell.charAt(0))) {
      return false;
    }
    return !Double.isNaN(Numbers.parse(cell))
        || !Double.isNaN(value(cell, '.'))
        || !Double.isNaN(value(cell, ','));
  }

  /** Whether a cell is a number, a date or a point, and so is no name. */
  static boolean isDatum(String cell) {
    return isNumber(cell)
        || Timestamps.looksLikeDate(cell)
        || isInfinity(cell)
        || PointCells.isPoint(cell);
  }

  static boolean isInfinity(String cell) {
    boolean signed = !cell.isEmpty() && (cell.charAt(0) == '+' || Numbers.isMinus(cell.charAt(0)));
    String word = signed ? cell.substring(1) : cell;
    return word.equalsIgnoreCase("inf") || word.equalsIgnoreCase("infinity") || word.equals("∞");
  }

  /** The value of a cell with the given decimal mark, or NaN if it is then no number. */
  static double value(String cell, char decimalMark) {
    return Numbers.parse(plain(cell, decimalMark));
  }

  /**
   * The cell with a decimal point and without the marks between its thousands, or an empty string
   * if such marks stand anywhere else.
   */
  static String plain(String cell, char decimalMark) {
    String text = Names.fold(cell);
    char groupMark = decimalMark == '.' ? ',' : '.';
    int start =
        !text.isEmpty() && (text.charAt(0) == '+' || Numbers.isMinus(text.charAt(0))) ? 1 : 0;
    int at = digitsEnd(text, start);
    var plain = new StringBuilder().append(text, 0, at);
    if (at > start && at <= start + 3 && at < text.length() && text.charAt(start) != '0') {
      char mark = text.charAt(at);
      if (mark == groupMark || mark == ' ' || mark == '\'' || mark == '’') {
        for (;
            at < text.length() && text.charAt(at) == mark && digitsEnd(text, at + 1) == at + 4;
            at += 4) {
          plain.append(text, at + 1, at + 4);
        }
        if (at < text.length() && text.charAt(at) != decimalMark) {
          return "";
        }
      }
    }
    String rest = text.substring(at);
    return rest.indexOf(groupMark) >= 0 ? "" : plain.append(rest.replace(',', '.')).toString();
  }

  private static int digitsEnd(String text, int start) {
    int at = start;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at;
  }
}
