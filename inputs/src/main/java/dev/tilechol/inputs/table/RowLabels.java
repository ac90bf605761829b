package dev.tilechol.inputs.table;

import dev.tilechol.inputs.table.SeparatorTrial.Row;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What the first cell of a row says: that it is a sample, a comment, or a summary of the others.
 *
 * @param allSamples whether any text there is the name of a sample
 * @param prefixes what stands before the first digit in the labels of unmarked rows; none if the
 *     rows start with numbers
 * @param mostlyMarked whether most rows start as comments do
 */
record RowLabels(boolean allSamples, Set<String> prefixes, boolean mostlyMarked) {
  /** For rows that hold numbers alone. */
  static final RowLabels NONE = new RowLabels(false, Set.of(), false);

  private static final Pattern TOTAL = Pattern.compile("(sub-?)?totals?|sum|summe|gesamt");
  private static final Pattern SUMMARY =
      Pattern.compile(
          TOTAL
              + "|mean|average|avg|mittelwert|median|count|minimum|maximum|variance"
              + "|(std?|standard)\\.? ?(dev|deviation|error)|std");

  /** These are names of places too, so they count only beside another summary. */
  private static final Pattern SHORT_SUMMARY = Pattern.compile("min|max");

  private static final Pattern LATER_SUMMARY = Pattern.compile("n|sd|se|cv|var|range|\\d\\d%");

  /** Judges from the first rows of a table, which are this wide. */
  static RowLabels of(List<Row> body, int width, boolean allSamples) {
    var prefixes = new HashSet<String>();
    int marked = 0;
    for (Row row : body) {
      String first = row.cells().getFirst();
      marked += row.marked() && row.data() > 0 && row.width() == width ? 1 : -1;
      if (!row.marked() && row.data() > 0) {
        prefixes.add(prefix(first));
      }
    }
    boolean words =
        body.stream()
            .filter(row -> !row.marked() && row.data() > 0)
            .map(row -> row.cells().getFirst())
            .anyMatch(
                cell -> !Spelling.isDatum(cell) && !Spelling.isMissing(cell) && !isSummary(cell));
    return new RowLabels(allSamples, words ? prefixes : Set.of(), marked > 0);
  }

  /**
   * Whether a cell that starts as a comment does is a name, such as #2 among S1 and S3. A row that
   * was commented out, such as #S2, looks like the others without its mark.
   */
  boolean isName(String marked) {
    return allSamples
        || mostlyMarked
        || (!prefixes.isEmpty()
            && marked.matches(".\\S*?\\d.*")
            && !prefixes.contains(prefix(marked.substring(1))));
  }

  static boolean isTotal(String label) {
    return TOTAL.matcher(word(label)).matches();
  }

  /** How many of the last labels of a table are those of summaries, such as Total and Mean. */
  static int summaries(List<String> lastLabels) {
    int count = 0;
    for (int taken = 1; taken <= lastLabels.size(); taken++) {
      String word = word(lastLabels.get(lastLabels.size() - taken));
      boolean weak = SHORT_SUMMARY.matcher(word).matches();
      if (isSummary(word) || (weak && taken > 1)) {
        count = taken;
      } else if (!weak && !LATER_SUMMARY.matcher(word).matches()) {
        break;
      }
    }
    return count;
  }

  private static boolean isSummary(String label) {
    return SUMMARY.matcher(word(label)).matches();
  }

  /** The word that counts in a label such as "Grand total (n = 50):". */
  private static String word(String label) {
    return Names.key(label).replaceAll("^(grand|overall|column) |( ?\\([^()]*\\))?( ?[:.])?$", "");
  }

  private static String prefix(String label) {
    return label.replaceFirst("(?s)\\d.*", "");
  }
}
