package dev.tilechol.instrumentation.diagnosis;

import dev.tilechol.instrumentation.recording.Counter;
import dev.tilechol.instrumentation.recording.Counter.OfClass;

/**
 * Finds the start of a run in which code ran before it was compiled. Early tasks may simply differ
 * from later ones, so the signs must all be there: the compiler is at work, and every class of task
 * runs at a fraction of its later flop rate.
 */
final class WarmUp {
  private static final double LEAST_SLOWDOWN = 5;
  private static final double LEAST_COMPILER_SHARE = 0.5;

  private final TimeWindows windows;
  private int end;
  private double slowdown = 1;

  WarmUp(TimeWindows windows) {
    this.windows = windows;
    if (windows.sum(Counter.COMPILE, WindowRange.ALL) == 0) {
      return;
    }
    double bestExcess = 0;
    for (int to = 1; to < TimeWindows.COUNT * 3 / 4; to++) {
      WindowRange early = new WindowRange(0, to);
      double least = leastSlowdown(early, new WindowRange(to, TimeWindows.COUNT));
      // This peaks where tasks stop being that slow, not where their mean does.
      double excess = windows.nanos(early) * (1 - LEAST_SLOWDOWN / least);
      if (excess > bestExcess
          && windows.greatestShare(Counter.COMPILE, early) >= LEAST_COMPILER_SHARE) {
        bestExcess = excess;
        end = to;
        slowdown = least;
      }
    }
  }

  /** How many times slower than later the least slowed class ran; 1 if there is no telling. */
  private double leastSlowdown(WindowRange early, WindowRange later) {
    double least = Double.POSITIVE_INFINITY;
    for (int taskClass = 0; taskClass < windows.taskClasses(); taskClass++) {
      double ratio = flopRate(taskClass, later) / flopRate(taskClass, early);
      if (ratio > 0 && Double.isFinite(ratio)) {
        least = Math.min(least, ratio);
      }
    }
    return Double.isFinite(least) ? least : 1;
  }

  private double flopRate(int taskClass, WindowRange span) {
    return windows.sum(OfClass.FLOPS, taskClass, span) / windows.sum(OfClass.BUSY, taskClass, span);
  }

  double slowdown() {
    return slowdown;
  }

  /** The worker time in a span that compiled code would have saved. */
  double lostNanos(WindowRange span) {
    WindowRange cold = new WindowRange(Math.min(span.from(), end), Math.min(span.to(), end));
    return windows.overClasses(OfClass.BUSY, cold) * (1 - 1 / slowdown);
  }
}
