package dev.tilechol.solver.statistics.fit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** The periods that stand out in a series, whose times may be uneven. */
final class Periodogram {
  /** Frequencies for each that the series can resolve. */
  private static final int OVERSAMPLING = 8;

  private static final int MOST_BINS = 1 << 17;

  /** A peak is measured against so many resolved frequencies on either side. */
  private static final int BACKGROUND = 12;

  private Periodogram() {}

  /** Up to {@code count} periods that fit twice into the series, the clearest first. */
  static double[] periods(double[] times, double[] values, DistanceScale scale, int count) {
    int bins = Math.clamp(Math.round(scale.extent() / scale.spacing()), 4, MOST_BINS);
    int size = Integer.highestOneBit(2 * OVERSAMPLING * bins - 1);
    double first = Arrays.stream(times).min().orElseThrow();
    double[] re = new double[size];
    double[] im = new double[size];
    for (int i = 0; i < times.length; i++) {
      // Hann's taper keeps a trend from leaking into all frequencies.
      double share = (times[i] - first) / scale.extent();
      re[(int) Math.round(share * bins)] +=
          values[i] * Math.pow(StrictMath.sin(Math.PI * share), 2);
    }
    transform(re, im);
    double[] power = new double[size / 2];
    Arrays.setAll(power, k -> re[k] * re[k] + im[k] * im[k]);
    int resolution = size / bins;
    double[] clarity = new double[power.length];
    int[] peaks =
        IntStream.range(2 * resolution, power.length - 1)
            .filter(k -> power[k] > power[k - 1] && power[k] >= power[k + 1])
            .toArray();
    Arrays.stream(peaks).forEach(k -> clarity[k] = power[k] / background(power, k, resolution));
    return Arrays.stream(peaks)
        .boxed()
        .sorted(Comparator.comparingDouble(k -> -clarity[k]))
        .limit(count)
        .mapToDouble(k -> scale.extent() / bins * size / k)
        .toArray();
  }

  private static double background(double[] power, int k, int resolution) {
    int reach = Math.min(BACKGROUND, k / resolution);
    double[] around =
        IntStream.rangeClosed(-reach, reach)
            .mapToDouble(j -> power[Math.min(k + j * resolution, power.length - 1)])
            .sorted()
            .toArray();
    return around[reach];
  }

  /** The discrete Fourier transform of a power of two of numbers, in place. */
  private static void transform(double[] re, double[] im) {
    int size = re.length;
    for (int i = 0; i < size; i++) {
      int j = Integer.reverse(i) >>> (Integer.numberOfLeadingZeros(size) + 1);
      if (i < j) {
        double swapped = re[i];
        re[i] = re[j];
        re[j] = swapped;
      }
    }
    for (int half = 1; half < size; half *= 2) {
      for (int k = 0; k < half; k++) {
        double cos = StrictMath.cos(Math.PI * k / half);
        double sin = StrictMath.sin(Math.PI * k / half);
        for (int i = k; i < size; i += 2 * half) {
          double turnedRe = cos * re[i + half] + sin * im[i + half];
          double turnedIm = cos * im[i + half] - sin * re[i + half];
          re[i + half] = re[i] - turnedRe;
          im[i + half] = im[i] - turnedIm;
          re[i] += turnedRe;
          im[i] += turnedIm;
        }
      }
    }
  }
}
