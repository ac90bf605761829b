package dev.tilechol.inputs.table;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.tilechol.inputs.files.InputLimits;
import dev.tilechol.inputs.files.TextReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/** A cursor over the records of delimited text that are not empty. Cells lose their padding. */
final class Records extends AbstractBaseCsvCallbackHandler<Records> {
  /** As a separator, stands for any run of spaces and tabs. */
  static final char BLANKS = ' ';

  /** A spreadsheet's error, such as #N/A or #DIV/0!, is a cell like any other. */
  private static final Pattern ERROR = Pattern.compile("#(N/A|NV|[A-Z/0]+[!?])");

  private static final Pattern VECTOR = Pattern.compile("(?:list\\()*+c\\((?:-?\\d|NA|NaN)");

  private final char separator;
  private final Iterator<Records> parser;
  private char[] text = new char[256];
  private int[] bounds = new int[16];
  private int count;
  private int filled;
  private final BitSet quotedCells = new BitSet();
  private int openBrackets;

  /** With {@code padded}, spaces may stand between a separator and a quote, at a cost in speed. */
  Records(Reader in, char separator, boolean padded, long firstLine) {
    this.separator = separator;
    CsvReader<Records> reader =
        CsvReader.builder()
            .fieldSeparator(separator)
            .trimWhitespacesAroundQuotes(padded)
            .allowUnclosedQuote(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .maxBufferSize(2 * InputLimits.LINE_CHARACTERS)
            .build(
                this,
                new EscapedQuotes(separator == BLANKS ? new TabsAsSpaces(in) : in, separator));
    reader.skipLines((int) firstLine - 1);
    this.parser = reader.iterator();
  }

  /** Moves to the next record, and returns false if there is none. */
  boolean next() {
    while (parser.hasNext()) {
      if (parser.next().filled > 0) {
        return true;
      }
    }
    return false;
  }

  /** The line on which the record starts. */
  long line() {
    return getStartingLineNumber();
  }

  /** The number of cells. */
  int count() {
    return count;
  }

  /** The number of cells up to the last that is not empty. */
  int filled() {
    return filled;
  }

  boolean isQuoted(int index) {
    return quotedCells.get(index);
  }

  /** Whether the record starts as a comment does. */
  boolean isMarked() {
    return !isQuoted(0)
        && bounds[1] > 0
        && (text[0] == '#' || text[0] == '%')
        && !ERROR.matcher(CharBuffer.wrap(text, 0, bounds[1])).matches();
  }

  /** Appends a cell, which is empty if the record ends before it, and returns its length. */
  int appendTo(StringBuilder column, int index) {
    int length = index < count ? bounds[index + 1] - bounds[index] : 0;
    column.append(text, index < count ? bounds[index] : 0, length);
    return length;
  }

  /** Whether the filled cells are these. */
  boolean holds(List<String> cells) {
    boolean same = filled == cells.size();
    for (int i = 0; same && i < filled; i++) {
      int length = bounds[i + 1] - bounds[i];
      same =
          cells.get(i).length() == length
              && cells.get(i).contentEquals(CharBuffer.wrap(text, bounds[i], length));
    }
    return same;
  }

  /** The filled cells. */
  List<String> cells() {
    var cells = new ArrayList<String>(filled);
    for (int i = 0; i < filled; i++) {
      cells.add(new String(text, bounds[i], bounds[i + 1] - bounds[i]));
    }
    return cells;
  }

  @Override
  protected void handleBegin(long line) {
    count = 0;
    filled = 0;
    openBrackets = 0;
    quotedCells.clear();
  }

  @Override
  protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
    int start = offset;
    int end = offset + length;
    while (start < end && TextReader.isBlank(buffer[start])) {
      start++;
    }
    while (start < end && TextReader.isBlank(buffer[end - 1])) {
      end--;
    }
    if (separator == BLANKS && start == end && !quoted) {
      return;
    }
    int used = bounds[count];
    if (count + 2 > bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    }
    if (used + end - start + 2 > text.length) {
      text = Arrays.copyOf(text, 2 * (used + end - start + 2));
    }
    if (openBrackets > 0) {
      text[used++] = separator;
      if (separator != BLANKS) {
        text[used++] = ' ';
      }
      count--;
    } else if (quoted) {
      quotedCells.set(count);
    }
    if (openBrackets > 0 || (!quoted && startsVector(buffer, start, end))) {
      for (int i = start; i < end; i++) {
        openBrackets += buffer[i] == '(' ? 1 : buffer[i] == ')' ? -1 : 0;
      }
    }
    System.arraycopy(buffer, start, text, used, end - start);
    bounds[++count] = used + end - start;
    filled = start < end ? count : filled;
    if (bounds[count] + count > 2 * InputLimits.LINE_CHARACTERS) {
      throw new CsvParseException("the record exceeds the maximum buffer size");
    }
  }

  /** R writes a geometry as c(1, 2) or list(c(1, 2)), with no quotes around its separators. */
  private static boolean startsVector(char[] buffer, int start, int end) {
    return end - start > 2
        && (buffer[start] == 'c' || buffer[start] == 'l')
        && VECTOR.matcher(CharBuffer.wrap(buffer, start, end - start)).lookingAt();
  }

  @Override
  protected Records buildRecord() {
    return this;
  }

  private static final class TabsAsSpaces extends FilterReader {
    TabsAsSpaces(Reader in) {
      super(in);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      int count = in.read(buffer, offset, length);
      for (int i = offset; i < offset + count; i++) {
        buffer[i] = buffer[i] == '\t' ? ' ' : buffer[i];
      }
      return count;
    }
  }
}
