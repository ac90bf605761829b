package dev.tilechol.dag.perturb;

/** One planted fault. */
sealed interface PlantedFault {
  record Latency(long nanos, Span span) implements PlantedFault {}

  record Bandwidth(double bytesPerSecond, Span span) implements PlantedFault {}

  record SlowRank(int rank, double factor, Span span) implements PlantedFault {}

  record SlowTask(String taskClass, double factor, Span span) implements PlantedFault {}

  record NoPriorities() implements PlantedFault {}

  record SkewedClock(int rank, long offsetNanos, double drift) implements PlantedFault {}

  /** The stages from {@code from} up to {@code to}, which is included only when it is the end. */
  record Span(double from, double to) {
    static final Span WHOLE = new Span(0, 1);

    boolean covers(double stage) {
      return stage >= from && (stage < to || to == 1);
    }
  }
}
