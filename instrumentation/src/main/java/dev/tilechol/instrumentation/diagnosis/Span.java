package dev.tilechol.instrumentation.diagnosis;

/** The windows from {@code from} up to, but without, {@code to}. */
public record Span(int from, int to) {
  public static final Span ALL = new Span(0, Windows.COUNT);

  public static Span of(int window) {
    return new Span(window, window + 1);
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
