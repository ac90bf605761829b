package dev.tilechol.instrumentation.diagnosis;

import java.math.BigDecimal;
import java.math.MathContext;

/** Measurements as they read in a sentence, the same in every locale. */
public final class Figures {
  private static final MathContext DIGITS = new MathContext(3);

  private Figures() {}

  public static String percent(double share) {
    return Math.round(100 * share) + "%";
  }

  public static String seconds(double seconds) {
    if (seconds >= 1 || seconds == 0) {
      return number(seconds) + " s";
    }
    return seconds >= 1e-3 ? number(seconds * 1e3) + " ms" : number(seconds * 1e6) + " us";
  }

  static String nanos(double nanos) {
    return seconds(nanos / 1e9);
  }

  static String bytes(double bytes) {
    return bytes >= 1e6 ? number(bytes / 1e6) + " MB" : number(bytes / 1e3) + " kB";
  }

  /** Three significant digits. */
  public static String number(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(value, DIGITS).stripTrailingZeros().toPlainString()
        : "unknown";
  }
}
