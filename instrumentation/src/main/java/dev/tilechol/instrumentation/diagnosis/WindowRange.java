package dev.tilechol.instrumentation.diagnosis;

/** The windows from {@code from} up to, but without, {@code to}. */
public record WindowRange(int from, int to) {
  public static final WindowRange ALL = new WindowRange(0, TimeWindows.COUNT);

  public static WindowRange of(int window) {
    return new WindowRange(window, window + 1);
  }

  int length() {
    return to - from;
  }

  double sum(double[] byWindow) {
    double sum = 0;
    for (int window = from; window < to; window++) {
      sum += byWindow[window];
    }
    return sum;
  }
}
