package dev.tilechol.inputs.table;

import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.TreeMap;

/** Columns of categories. */
public final class Labels {
  /** More different whole numbers than this are measurements, and no longer codes. */
  private static final int MOST_CODES = 20;

  private Labels() {}

  /**
   * Whether a column holds labels: mostly words, a few codes such as 1, 2 and 2a, or codes in
   * quotes. Measurements with words among them are numbers with a fault.
   */
  public static boolean areIn(Column column) {
    int numbers = 0;
    int words = 0;
    boolean whole = true;
    var someNumbers = new HashSet<String>();
    var someWords = new HashSet<String>();
    for (int row = 0; row < column.size(); row++) {
      String cell = column.text(row);
      if (!column.isMissing(row)) {
        boolean number = Spelling.isNumber(cell);
        numbers += number ? 1 : 0;
        words += number ? 0 : 1;
        whole = whole && (!number || cell.matches("\\d+"));
        HashSet<String> some = number ? someNumbers : someWords;
        if (some.size() <= MOST_CODES) {
          some.add(cell);
        }
      }
    }
    if (words == 0) {
      return column.holdsQuotedCodes();
    }
    boolean codes = whole && someNumbers.size() <= MOST_CODES;
    return words >= numbers
        ? codes || someWords.size() >= someNumbers.size()
        : codes && words > 1 && numbers > 2 * someNumbers.size();
  }

  /**
   * The labels as written, with an empty string for each missing one. Equal labels share a string.
   *
   * @param known labels that another table has; with NA among them, it needs no quotes here
   */
  public static String[] of(Column column, Collection<String> known) {
    boolean bare = known.contains("NA") && !column.hasQuotes();
    var labels = new String[column.size()];
    var shared = new HashMap<String, String>();
    for (int row = 0; row < labels.length; row++) {
      String cell = column.text(row);
      // North America, Namibia and sodium.
      boolean named = cell.equals("Na") || (cell.equals("NA") && (bare || column.isQuoted(row)));
      boolean missing = column.isListedAsMissing(row) || (!named && Spelling.isMissingLabel(cell));
      labels[row] =
          missing
              ? ""
              : shared.computeIfAbsent(cell, _ -> Normalizer.normalize(cell, Normalizer.Form.NFC));
    }
    return labels;
  }

  /** For each {@link #key} among some labels, its most common spelling. */
  public static Map<String, String> spellings(String[] labels) {
    var counts = new TreeMap<String, Integer>();
    for (String label : labels) {
      counts.merge(label, 1, Integer::sum);
    }
    var usual = new HashMap<String, String>();
    counts.forEach(
        (label, count) ->
            usual.merge(
                key(label), label, (old, _) -> counts.getOrDefault(old, 0) > count ? old : label));
    return usual;
  }

  /** What is left of a label without the case, spacing and final point that typing varies. */
  public static String key(String label) {
    return Names.key(label)
        .replaceAll("\\s+", " ")
        .replaceFirst("(?<=[^.])\\.$|(?<=^\\d{1,9})\\.0+$", "");
  }
}
