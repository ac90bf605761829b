package dev.tilechol.inputs.table;

import dev.tilechol.inputs.files.TextReader;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** How typed names are compared with those that exist. */
public final class Names {
  private Names() {}

  /** The form in which names that differ only in case, padding or encoding are equal. */
  static String key(String name) {
    return fold(strip(name)).toLowerCase(Locale.ROOT);
  }

  static String strip(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && TextReader.isBlank(text.charAt(start))) {
      start++;
    }
    while (start < end && TextReader.isBlank(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /** Joins accents to their letters, and narrows wide digits and odd spaces. */
  static String fold(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0x7f) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC);
      }
    }
    return text;
  }

  /**
   * The name that was most likely meant: a few slips away, or else one that holds the typed one.
   */
  public static Optional<String> nearest(String typed, Collection<String> names) {
    String wanted = key(typed);
    int allowed = (wanted.length() + 1) / 3;
    String best = null;
    int bestDistance = allowed + 2;
    for (String name : names) {
      String key = key(name);
      boolean comparable = Math.abs(key.length() - wanted.length()) <= allowed;
      int distance = comparable ? slips(wanted, key) : Integer.MAX_VALUE;
      if (distance > allowed) {
        boolean part = Math.min(key.length(), wanted.length()) > 2;
        distance =
            part && (key.contains(wanted) || wanted.contains(key)) ? allowed + 1 : allowed + 2;
      }
      if (distance < bestDistance) {
        best = name;
        bestDistance = distance;
      }
    }
    return Optional.ofNullable(best);
  }

  /** The edit distance, with a swap of neighbours as one edit. */
  private static int slips(String a, String b) {
    var d = new int[3][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      int[] row = d[i % 3];
      int[] above = d[(i + 2) % 3];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        if (i == 0) {
          row[j] = j;
          continue;
        }
        int replace = above[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        row[j] = Math.min(replace, 1 + Math.min(above[j], row[j - 1]));
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          row[j] = Math.min(row[j], d[(i + 1) % 3][j - 2] + 1);
        }
      }
    }
    return d[a.length() % 3][b.length()];
  }
}
