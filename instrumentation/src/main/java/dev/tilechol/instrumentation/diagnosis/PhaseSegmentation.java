package dev.tilechol.instrumentation.diagnosis;

import dev.tilechol.instrumentation.api.Cause;
import dev.tilechol.instrumentation.recording.Counter;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a run into a few phases. Each cause scores, in each window, the share of worker time that it
 * explains; the cut is the sequence of causes with the best total, less a toll for each change.
 * Scores add up, so a phase's cause is also the best one for the phase as a whole.
 */
final class PhaseSegmentation {
  static final int MAX_PHASES = 5;

  /** The score of computing: any other verdict must lose more than this share of worker time. */
  private static final double TOLERATED_LOSS = 0.15;

  /** What a cause gets for the losses of others, so that many small ones do not pass as health. */
  private static final double CREDIT_FOR_OTHERS = 0.5;

  /** A new phase must explain this share of the whole run's worker time. */
  private static final double FIRST_TOLL = 0.02 * TimeWindows.COUNT;

  private static final Cause[] CAUSES = Cause.values();

  record Segment(WindowRange span, Cause cause) {}

  private PhaseSegmentation() {}

  static List<Segment> of(TimeWindows windows, LostTime losses) {
    double[][] scores = new double[TimeWindows.COUNT][];
    for (int window = 0; window < TimeWindows.COUNT; window++) {
      scores[window] = scores(windows, losses, WindowRange.of(window));
    }
    for (double toll = FIRST_TOLL; ; toll *= 1.3) {
      List<Segment> segments = bestCut(scores, toll);
      if (segments.size() <= MAX_PHASES) {
        return segments;
      }
    }
  }

  private static double[] scores(TimeWindows windows, LostTime losses, WindowRange span) {
    double idle = 1 - windows.utilization(span);
    // A pause stops whatever the idle workers wait for, too.
    double unpaused = 1 - windows.greatestShare(Counter.PAUSE, span);
    double[] scores = new double[CAUSES.length];
    for (int i = 0; i < CAUSES.length; i++) {
      double share = losses.nanos(CAUSES[i], span) / windows.capacity(span);
      scores[i] =
          switch (CAUSES[i]) {
            case COMPUTE -> TOLERATED_LOSS;
            case JVM -> share;
            case CRITICAL_PATH, COMMUNICATION, IMBALANCE, PRIORITY, THROTTLED, OVERHEAD ->
                unpaused * (share + CREDIT_FOR_OTHERS * (idle - share));
          };
    }
    return scores;
  }

  /** Two kinds of waiting differ less in score, since each gets credit for the other. */
  private static double weightOfChange(Cause from, Cause to) {
    if (from == to) {
      return 0;
    }
    return from == Cause.COMPUTE || to == Cause.COMPUTE ? 1 : 1 - CREDIT_FOR_OTHERS;
  }

  /** Viterbi's algorithm. */
  private static List<Segment> bestCut(double[][] scores, double toll) {
    double[] totals = new double[CAUSES.length];
    int[][] before = new int[TimeWindows.COUNT][CAUSES.length];
    for (int window = 0; window < TimeWindows.COUNT; window++) {
      double[] next = new double[CAUSES.length];
      for (int to = 0; to < CAUSES.length; to++) {
        double[] arriving = new double[CAUSES.length];
        for (int from = 0; from < CAUSES.length; from++) {
          arriving[from] = totals[from] - toll * weightOfChange(CAUSES[from], CAUSES[to]);
        }
        before[window][to] = indexOfGreatest(arriving);
        next[to] = arriving[before[window][to]] + scores[window][to];
      }
      totals = next;
    }
    List<Segment> segments = new ArrayList<>();
    int cause = indexOfGreatest(totals);
    int end = TimeWindows.COUNT;
    for (int window = TimeWindows.COUNT - 1; window >= 0; window--) {
      if (window == 0 || before[window][cause] != cause) {
        segments.addFirst(new Segment(new WindowRange(window, end), CAUSES[cause]));
        cause = before[window][cause];
        end = window;
      }
    }
    return segments;
  }

  static int indexOfGreatest(double[] values) {
    int best = 0;
    for (int i = 1; i < values.length; i++) {
      if (values[i] > values[best]) {
        best = i;
      }
    }
    return best;
  }
}
