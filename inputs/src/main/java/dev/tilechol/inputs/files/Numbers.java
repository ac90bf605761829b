package dev.tilechol.inputs.files;

/** Decimal numbers as programs print them, Fortran's included, read to the nearest double. */
public final class Numbers {
  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22
  };
  private static final long EXACT_INTEGERS = 1L << 53;
  private static final int HUGE_EXPONENT = 100_000_000;

  private Numbers() {}

  /** The value of the whole text, as {@link #parse(CharSequence, int, int)} gives it. */
  public static double parse(CharSequence text) {
    return parse(text, 0, text.length());
  }

  /**
   * The value of the characters from {@code start} up to {@code end}: infinite if it is too large
   * for a double, and NaN if they are anything but a number with a decimal point or none.
   */
  public static double parse(CharSequence text, int start, int end) {
    boolean negative = start < end && isMinus(text.charAt(start));
    int first = start < end && isSign(text.charAt(start)) ? start + 1 : start;
    long digits = 0;
    int point = -1;
    int at = first;
    for (; at < end; at++) {
      char c = text.charAt(at);
      if (c >= '0' && c <= '9') {
        digits = digits > EXACT_INTEGERS ? digits : 10 * digits + (c - '0');
      } else if (c == '.' && point < 0) {
        point = at;
      } else {
        break;
      }
    }
    int exponent = at == end ? 0 : exponent(text, at, end, point >= 0);
    if (at - first == (point < 0 ? 0 : 1) || exponent == Integer.MIN_VALUE) {
      return Double.NaN;
    }
    int scale = exponent - (point < 0 ? 0 : at - point - 1);
    double value;
    if (digits <= EXACT_INTEGERS && Math.abs(scale) < POWERS_OF_TEN.length) {
      // Both operands are exact, so the one rounding is the right one (Clinger, 1990).
      value = scale < 0 ? digits / POWERS_OF_TEN[-scale] : digits * POWERS_OF_TEN[scale];
    } else {
      String mantissa = text.subSequence(first, at).toString();
      value = Double.parseDouble(exponent == 0 ? mantissa : mantissa + "e" + exponent);
    }
    return negative ? -value : value;
  }

  /** The exponent that fills the range, or the least int if there is none. */
  private static int exponent(CharSequence text, int start, int end, boolean afterPoint) {
    int at = start;
    if ("eEdDqQ".indexOf(text.charAt(at)) >= 0) {
      at++;
    } else if (!afterPoint || end - start != 4 || !isSign(text.charAt(at))) {
      // Fortran drops the letter from an exponent of three digits: 0.15-101.
      return Integer.MIN_VALUE;
    }
    boolean negative = at < end && isMinus(text.charAt(at));
    at += at < end && isSign(text.charAt(at)) ? 1 : 0;
    if (at == end) {
      return Integer.MIN_VALUE;
    }
    int exponent = 0;
    for (; at < end; at++) {
      char c = text.charAt(at);
      if (c < '0' || c > '9') {
        return Integer.MIN_VALUE;
      }
      exponent = Math.min(10 * exponent + (c - '0'), HUGE_EXPONENT);
    }
    return negative ? -exponent : exponent;
  }

  private static boolean isSign(char c) {
    return c == '+' || isMinus(c);
  }

  /** The hyphen, the minus sign, and the en dash that word processors put for it. */
  public static boolean isMinus(char c) {
    return c == '-' || c == '−' || c == '–';
  }
}
