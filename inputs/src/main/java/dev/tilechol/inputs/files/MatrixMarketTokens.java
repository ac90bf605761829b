package dev.tilechol.inputs.files;

import dev.tilechol.inputs.api.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;

/** The lines of a Matrix Market file, word by word, without blank lines and comments. */
final class MatrixMarketTokens {
  private final String name;
  private final BufferedReader reader;
  private String text = "";
  private long line;
  private int start;
  private int end;

  MatrixMarketTokens(String name, InputStream in) throws IOException {
    this.name = name;
    this.reader = new BufferedReader(TextReader.ofNumbers(name, in));
  }

  /** The next line that is not blank, whole; empty at the end of the file. */
  String wholeLine() throws IOException {
    for (String next = reader.readLine(); next != null; next = reader.readLine()) {
      line++;
      if (!next.isBlank()) {
        return next.strip();
      }
    }
    return "";
  }

  /** Moves to the next line that holds a word, and returns false if there is none. */
  boolean nextLine() throws IOException {
    do {
      text = wholeLine();
      end = 0;
    } while (!text.isEmpty() && !hasWord());
    return !text.isEmpty();
  }

  /** Whether the line holds another word before its end or a comment. */
  boolean hasWord() {
    while (end < text.length() && TextReader.isBlank(text.charAt(end))) {
      end++;
    }
    return end < text.length() && text.charAt(end) != '%' && text.charAt(end) != '#';
  }

  /** The next word of the line as a finite number; {@code what} names it if it is not one. */
  double number(String what) {
    if (!hasWord()) {
      throw fault("expected " + what + ", but the line ends: " + TextReader.quote(text));
    }
    start = end;
    while (end < text.length() && !TextReader.isBlank(text.charAt(end))) {
      end++;
    }
    double value = Numbers.parse(text, start, end);
    if (!Double.isFinite(value)) {
      boolean comma = word().contains(",");
      String rule = comma ? "with a decimal point and no comma" : "that is finite";
      throw fault("expected " + what + ", a number " + rule + ", but found " + word());
    }
    return value;
  }

  /** The next word of the line as a whole number that is not negative. */
  long whole(String what) {
    double value = number(what);
    if (value < 0 || value != Math.rint(value)) {
      throw fault("expected " + what + ", a whole number, but found " + word());
    }
    return (long) value;
  }

  /** Refuses any further word on the line, which should hold only what is named. */
  void endLine(String what) {
    if (hasWord()) {
      throw fault("expected only " + what + " on this line, but found " + TextReader.quote(text));
    }
  }

  long line() {
    return line;
  }

  BadInputException fault(String problem) {
    return BadInputException.atLine(name, line, problem);
  }

  private String word() {
    return TextReader.quote(text.substring(start, end));
  }
}
