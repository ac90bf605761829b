package dev.tilechol.inputs.api;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the signs, names and numbers of a formula, and points at a place in it. */
final class FormulaScanner {
  /** Each quote that opens a name, and below it the one that closes it. */
  private static final String OPENING = "\"'`“‘";

  private static final String CLOSING = "\"'`”’";
  private static final Pattern SPACE = Pattern.compile("[\\h\\v]*+");
  private static final Pattern WORD = Pattern.compile("[^\\h\\v()\\[\\],;=+*?" + OPENING + "]++");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?(?![\\w.])");

  /** The characters of the formula that a message repeats. */
  private static final int EXCERPT = 24;

  private final String text;
  private int at;

  FormulaScanner(String text) {
    this.text = text;
  }

  /** A name as a formula must write it. */
  static String quoted(String name) {
    return WORD.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Where the next token starts. */
  int position() {
    take(SPACE);
    return at;
  }

  void goBackTo(int position) {
    at = position;
  }

  boolean atEnd() {
    return position() == text.length();
  }

  boolean sees(char sign) {
    return !atEnd() && text.charAt(at) == sign;
  }

  /** Takes the sign if it comes next. */
  boolean skip(char sign) {
    boolean seen = sees(sign);
    at += seen ? 1 : 0;
    return seen;
  }

  void expect(char sign, String wanted) {
    if (!skip(sign)) {
      throw expected(wanted);
    }
  }

  /** The name without quotes that comes next; empty if none does. */
  String word() {
    position();
    return take(WORD);
  }

  /** A word, or any text in quotes, in which a quote is written twice. */
  String name(String wanted) {
    int start = position();
    int quote = atEnd() ? -1 : OPENING.indexOf(text.charAt(at));
    if (quote < 0) {
      String word = word();
      if (word.isEmpty()) {
        throw expected(wanted);
      }
      return word;
    }
    char closing = CLOSING.charAt(quote);
    var name = new StringBuilder();
    for (at++; at < text.length(); at++) {
      if (text.charAt(at) == closing && (++at == text.length() || text.charAt(at) != closing)) {
        return name.toString();
      }
      name.append(text.charAt(at));
    }
    throw refusal(start, "this quote is never closed");
  }

  double number() {
    position();
    String digits = take(NUMBER);
    if (digits.isEmpty()) {
      throw expected("a number");
    }
    return Double.parseDouble(digits);
  }

  BadInputException expected(String wanted) {
    return refusal(position(), "expected " + wanted);
  }

  BadInputException refusal(int position, String problem) {
    int left = text.codePointCount(position, text.length());
    String excerpt =
        text.substring(position, text.offsetByCodePoints(position, Math.min(left, EXCERPT)));
    String place =
        left == 0
            ? "at its end"
            : "at character "
                + (text.codePointCount(0, position) + 1)
                + (", `" + excerpt.replaceAll("[\\h\\v]+", " ") + (left > EXCERPT ? "...`" : "`"));
    return BadInputException.inParameter("covariance", place + ": " + problem);
  }

  private String take(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return "";
    }
    at = matcher.end();
    return matcher.group();
  }
}
