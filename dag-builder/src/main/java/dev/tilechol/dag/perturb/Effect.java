package dev.tilechol.dag.perturb;

/** One planted fault. */
sealed interface Effect {
  record Latency(long nanos, Span span) implements Effect {}

  record Bandwidth(double bytesPerSecond, Span span) implements Effect {}

  record SlowRank(int rank, double factor, Span span) implements Effect {}

  record SlowTask(String taskClass, double factor, Span span) implements Effect {}

  record NoPriorities() implements Effect {}

  record SkewedClock(int rank, long offsetNanos, double drift) implements Effect {}

  /** The stages from {@code from} up to {@code to}, which is included only when it is the end. */
  record Span(double from, double to) {
    static final Span WHOLE = new Span(0, 1);

    boolean covers(double stage) {
      return stage >= from && (stage < to || to == 1);
    }
  }
}
