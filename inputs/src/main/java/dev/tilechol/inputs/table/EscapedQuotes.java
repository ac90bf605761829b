package dev.tilechol.inputs.table;

import java.io.IOException;
import java.io.Reader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns the \" of R's write.table into the "" of CSV. A quote may also follow a backslash in true
 * CSV, as in "C:\", so a line is changed only if its quotes make sense in no other way.
 */
final class EscapedQuotes extends Reader {
  private static final String ESCAPED = "\\\"";

  private final Reader in;
  private final char separator;
  private final char[] block = new char[1 << 13];
  private final StringBuilder unfinishedLine = new StringBuilder();
  private String lines = "";
  private int position;

  EscapedQuotes(Reader in, char separator) {
    this.in = in;
    this.separator = separator;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    if (position == lines.length()) {
      String next = nextLines();
      lines = next.contains(ESCAPED) ? mended(next) : next;
      position = 0;
    }
    int count = Math.min(length, lines.length() - position);
    lines.getChars(position, position + count, buffer, offset);
    position += count;
    return lines.isEmpty() ? -1 : count;
  }

  /** Some whole lines; none at the end of the text. */
  private String nextLines() throws IOException {
    int count = 0;
    int end = 0;
    while (end == 0 && count >= 0) {
      unfinishedLine.append(block, 0, count);
      count = in.read(block);
      end = Math.max(0, count);
      while (end > 0 && block[end - 1] != '\n' && block[end - 1] != '\r') {
        end--;
      }
    }
    String whole = unfinishedLine.append(block, 0, end).toString();
    unfinishedLine.setLength(0);
    unfinishedLine.append(block, end, Math.max(0, count) - end);
    return whole;
  }

  private String mended(String text) {
    Pattern doubled = lineWith("\"\"|[^\"]");
    Pattern escaped = lineWith("\\\\\"|[^\"]");
    return Pattern.compile("[^\r\n]++")
        .matcher(text)
        .replaceAll(
            match -> {
              String line = match.group();
              boolean mend = !doubled.matcher(line).matches() && escaped.matcher(line).matches();
              return Matcher.quoteReplacement(mend ? line.replace(ESCAPED, "\"\"") : line);
            });
  }

  /** A line whose quoted cells are all closed, and are made of these pieces. */
  private Pattern lineWith(String piece) {
    String padding = separator == Records.BLANKS ? "" : " *+";
    String cell =
        "(?>" + padding + "\"(?:" + piece + ")*+\"" + padding + "|[^\"" + separator + "]*+)";
    return Pattern.compile(cell + "(?:[" + separator + "]" + cell + ")*+");
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
