package dev.tilechol.instrumentation.page;

import java.util.Arrays;
import java.util.function.DoublePredicate;

/** The colours of a map, and the values at their two ends. Maps that share one can be compared. */
public record ColourScale(Palette palette, double low, double high, boolean logarithmic) {
  /** At each end, this share of the values may lie beyond the scale, lest they flatten the rest. */
  private static final double TAIL = 0.002;

  /** What the colours stand for. */
  public enum Palette {
    /** A quantity, from dark to bright. */
    LEVEL,
    /** A cost or a doubt, from pale to dark. */
    AMOUNT,
    /** A difference, from blue through white to red. */
    SIGNED
  }

  /** One scale for all these sets of values. A logarithmic one is for their positive values. */
  public static ColourScale shared(boolean logarithmic, double[]... sets) {
    return over(Palette.LEVEL, logarithmic, sets);
  }

  public static ColourScale amounts(double[] values) {
    return over(Palette.AMOUNT, false, values);
  }

  /** A scale with zero in its middle. */
  public static ColourScale diverging(double[] values) {
    ColourScale ends = over(Palette.SIGNED, false, values);
    double reach = Math.max(-ends.low, ends.high);
    return new ColourScale(Palette.SIGNED, -reach, reach, false);
  }

  private static ColourScale over(Palette palette, boolean logarithmic, double[]... sets) {
    DoublePredicate shown = value -> Double.isFinite(value) && (value > 0 || !logarithmic);
    double low = Double.POSITIVE_INFINITY;
    double high = Double.NEGATIVE_INFINITY;
    for (double[] values : sets) {
      double[] sorted = Arrays.stream(values).filter(shown).sorted().toArray();
      if (sorted.length > 0) {
        int tail = (int) (TAIL * sorted.length);
        low = Math.min(low, sorted[tail]);
        high = Math.max(high, sorted[sorted.length - 1 - tail]);
      }
    }
    return low <= high
        ? new ColourScale(palette, low, high, logarithmic)
        : new ColourScale(palette, 0, 0, false);
  }

  /** How far along the scale a value lies, from 0 to 1. */
  double share(double value) {
    if (low == high) {
      return 0.5 + Math.signum(value - low) / 2;
    }
    double held = Math.clamp(value, low, high);
    return logarithmic ? Math.log(held / low) / Math.log(high / low) : (held - low) / (high - low);
  }
}
