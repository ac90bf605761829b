package dev.tilechol.comm.reduce;

import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.endpoint.Reduction;
import dev.tilechol.comm.endpoint.Reduction.Route;
import dev.tilechol.comm.reduce.ReductionSchedule.Round;
import java.util.Arrays;
import java.util.List;

/**
 * How late each rank tends to reach a sum, and the route that ends soonest after the last has.
 * Every rank is given the same numbers and does the same arithmetic, so all choose alike.
 */
final class RankLateness {
  /** The weight of the newest sum in the running mean. */
  private static final double WEIGHT = 0.5;

  /**
   * A prediction is rough, so the usual route stays unless another takes this share of its time.
   */
  private static final double WORTHWHILE = 0.9;

  /** Sending or taking a message keeps a rank busy for this share of the link's latency. */
  private static final double OVERHEAD = 0.1;

  /** Longer sums are bound by copying, which the prediction misjudges when ranks share cores. */
  private static final int MAX_LENGTH = 1024;

  private static final List<Reduction> FOR_SHORT_ARRAYS =
      List.of(Reduction.TREE, Reduction.STAR, Reduction.DOUBLING);

  private final double[] lateNanos;
  private boolean recorded;

  RankLateness(int size) {
    lateNanos = new double[size];
  }

  /** Takes in when each rank reached one sum, from any common origin. */
  void record(double[] arrivalNanos) {
    double first = arrivalNanos[0];
    for (double arrival : arrivalNanos) {
      first = Math.min(first, arrival);
    }
    double weight = recorded ? WEIGHT : 1;
    for (int rank = 0; rank < lateNanos.length; rank++) {
      lateNanos[rank] += weight * (arrivalNanos[rank] - first - lateNanos[rank]);
    }
    recorded = true;
  }

  double[] nanos() {
    return lateNanos.clone();
  }

  /** The route for so many values; the root may be {@link ReductionSchedule#EVERYONE}. */
  Route choose(Route usual, int root, int length, Link link) {
    if (length > MAX_LENGTH) {
      return usual;
    }
    int size = lateNanos.length;
    int last = 0;
    for (int rank = 1; rank < size; rank++) {
      last = lateNanos[rank] > lateNanos[last] ? rank : last;
    }
    ReductionSchedule schedule = ReductionSchedule.of(usual, root, size);
    if (lateNanos[last] <= end(schedule, root, new double[size], length, link)) {
      // Ranks leave a sum up to its own duration apart, so a smaller lag says nothing.
      return usual;
    }
    Route best = usual;
    double bestNanos =
        WORTHWHILE * (end(schedule, root, lateNanos, length, link) - lateNanos[last]);
    for (Reduction algorithm : FOR_SHORT_ARRAYS) {
      for (int hub :
          root == ReductionSchedule.EVERYONE ? new int[] {last} : new int[] {root, last}) {
        Route route = algorithm.through(hub);
        double nanos =
            end(ReductionSchedule.of(route, root, size), root, lateNanos, length, link)
                - lateNanos[last];
        if (nanos < bestNanos) {
          best = route;
          bestNanos = nanos;
        }
      }
    }
    return best;
  }

  /** Predicts when the last rank that wants the sum has it. */
  private static double end(
      ReductionSchedule schedule, int root, double[] arrivals, int length, Link link) {
    double overhead = OVERHEAD * link.latencyNanos();
    double[] now = arrivals.clone();
    double[] linkFree = arrivals.clone();
    for (Round round : schedule.rounds()) {
      double[] done = now.clone();
      for (int from = 0; from < now.length; from++) {
        for (int to : round.targets()[from]) {
          if (to != from) {
            long bytes =
                (long) Double.BYTES * (round.end(from, to, length) - round.start(from, to, length));
            double leaves = Math.max(linkFree[from], now[from]) + overhead;
            linkFree[from] = leaves + link.occupancyNanos(bytes);
            done[to] = Math.max(done[to], leaves + link.transferNanos(bytes)) + overhead;
          }
        }
      }
      now = done;
    }
    return root == ReductionSchedule.EVERYONE ? Arrays.stream(now).max().orElseThrow() : now[root];
  }
}
