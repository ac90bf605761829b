package dev.tilechol.inputs.table;

import dev.tilechol.inputs.files.Numbers;
import java.util.Arrays;
import java.util.BitSet;

/** The text of one column's cells, end to end, which costs four bytes a cell beyond the text. */
final class Cells {
  private final StringBuilder text = new StringBuilder();
  private final BitSet quoted = new BitSet();
  private int[] bounds = new int[4];
  private int count;

  /** Adds one cell of a record, and returns its length. */
  int add(Records record, int index) {
    if (record.isQuoted(index)) {
      quoted.set(count);
    }
    int length = record.appendTo(text, index);
    endCell();
    return length;
  }

  void add(String cell) {
    text.append(cell);
    endCell();
  }

  private void endCell() {
    if (count + 1 == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    }
    bounds[++count] = text.length();
  }

  boolean isQuoted(int row) {
    return quoted.get(row);
  }

  boolean hasQuotes() {
    return !quoted.isEmpty();
  }

  String get(int row) {
    return text.substring(bounds[row], bounds[row + 1]);
  }

  /** The cell as a number with a decimal point and no other mark, or NaN. Allocates nothing. */
  double plainNumber(int row) {
    return Numbers.parse(text, bounds[row], bounds[row + 1]);
  }

  /** The first row that holds a text, which some row must. */
  int indexOf(String cell) {
    int row = 0;
    while (!get(row).equals(cell)) {
      row++;
    }
    return row;
  }

  boolean hasComma() {
    return text.indexOf(",") >= 0;
  }

  int characters() {
    return text.length();
  }
}
