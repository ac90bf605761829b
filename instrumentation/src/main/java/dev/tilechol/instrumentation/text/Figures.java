package dev.tilechol.instrumentation.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Numbers as people read them, the same in every locale. */
public final class Figures {
  private static final List<String> BYTE_UNITS = List.of("B", "kB", "MB", "GB", "TB", "PB", "EB");

  private Figures() {}

  /** A value to so many significant digits, with an exponent only if it is very large or small. */
  public static String number(double value, int digits) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal rounded =
        BigDecimal.valueOf(value).round(new MathContext(digits)).stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    return exponent >= -3 && exponent < Math.max(digits, 6)
        ? rounded.toPlainString()
        : rounded.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
  }

  /** An estimate, to 3 significant digits. */
  public static String brief(double value) {
    return Double.isFinite(value) ? number(value, 3) : "unknown";
  }

  public static String percent(double share) {
    return Math.round(100 * share) + "%";
  }

  /** A measured time, in seconds or a smaller unit. */
  public static String seconds(double seconds) {
    if (seconds > 0 && seconds < 1) {
      return seconds >= 1e-3 ? brief(seconds * 1e3) + " ms" : brief(seconds * 1e6) + " us";
    }
    return brief(seconds) + " s";
  }

  public static String nanos(double nanos) {
    return seconds(nanos / 1e9);
  }

  /** An exact size, in the largest binary unit that divides it, as in "8 KiB". */
  public static String binaryBytes(long bytes) {
    if (bytes == 0 || bytes % 1024 != 0) {
      return bytes + " B";
    }
    return bytes % (1 << 20) == 0 ? (bytes >> 20) + " MiB" : (bytes >> 10) + " KiB";
  }

  /** A size in decimal units, as in "1.43 GB". */
  public static String bytes(double bytes) {
    int unit = 0;
    double amount = bytes;
    while (amount >= 999.5 && unit < BYTE_UNITS.size() - 1) {
      amount /= 1000;
      unit++;
    }
    return brief(amount) + " " + BYTE_UNITS.get(unit);
  }
}
