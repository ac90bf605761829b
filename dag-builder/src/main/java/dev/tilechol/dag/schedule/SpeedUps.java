package dev.tilechol.dag.schedule;

import java.util.List;
import java.util.stream.DoubleStream;

/**
 * What a step of a moldable task gains from more workers, and so how many it is allotted. More need
 * not be faster: waking a worker can cost more than it saves, and cores share caches and memory.
 *
 * @param curves by rising size of the step; where they say nothing, a rule of thumb holds
 */
public record SpeedUps(List<Curve> curves) {
  /** The rule of thumb alone. */
  public static final SpeedUps UNMEASURED = new SpeedUps(List.of());

  /** The rule of thumb: a worker's share should outlast the handing of it over several times. */
  private static final long FLOPS_PER_WORKER = 500_000;

  /** More workers must gain this much over fewer, since a curve is measured with noise. */
  private static final double WORTHWHILE = 1.05;

  /**
   * The measured speed-ups of steps of one size.
   *
   * @param byWorkers on 1, 2, 3 and more workers, over the time on one
   */
  public record Curve(long flops, List<Double> byWorkers) {
    public Curve {
      byWorkers = List.copyOf(byWorkers);
      if (flops < 1 || byWorkers.isEmpty()) {
        throw new IllegalArgumentException("a speed-up curve needs a size and a speed-up");
      }
      for (double speedUp : byWorkers) {
        if (!Double.isFinite(speedUp) || speedUp <= 0) {
          throw new IllegalArgumentException("a speed-up must be positive, not " + speedUp);
        }
      }
    }

    private int best(int most) {
      int best = 1;
      for (int workers = 2; workers <= Math.min(most, byWorkers.size()); workers++) {
        if (byWorkers.get(workers - 1) >= WORTHWHILE * byWorkers.get(best - 1)) {
          best = workers;
        }
      }
      return best;
    }
  }

  public SpeedUps {
    curves = List.copyOf(curves);
    for (int i = 1; i < curves.size(); i++) {
      if (curves.get(i).flops <= curves.get(i - 1).flops) {
        throw new IllegalArgumentException("speed-up curves must be in order of their sizes");
      }
    }
  }

  /**
   * Curves by which every step takes all of so many workers, so that their gain can be measured.
   */
  public static SpeedUps alwaysGaining(int workers) {
    List<Double> rising =
        DoubleStream.iterate(1, last -> last * WORTHWHILE).limit(workers).boxed().toList();
    return new SpeedUps(List.of(new Curve(1, rising)));
  }

  /** The workers, from 1 to {@code most}, that finish a step of so many flops soonest. */
  public int allot(long flops, int most) {
    int byRule = Math.clamp(flops / FLOPS_PER_WORKER, 1, most);
    for (int i = curves.size() - 1; i >= 0; i--) {
      Curve curve = curves.get(i);
      if (curve.flops <= flops) {
        int best = curve.best(most);
        boolean stillRising = best == curve.byWorkers.size();
        return stillRising ? Math.max(best, byRule) : best;
      }
    }
    return curves.isEmpty() ? byRule : Math.min(byRule, curves.getFirst().best(most));
  }
}
