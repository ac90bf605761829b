package dev.tilechol.comm.reduce;

import dev.tilechol.comm.endpoint.Reduction.Route;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.mailbox.Mailbox;
import dev.tilechol.comm.mailbox.OperationCode;
import dev.tilechol.comm.reduce.ReductionSchedule.Round;
import dev.tilechol.instrumentation.time.Clock;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One rank's part in reduce and all-reduce.
 *
 * <p>An all-reduce also adds up one number for each rank: how long after the previous one the rank
 * reached it. So all learn who was late, with no further message and no common clock. Sums of very
 * different lengths come from different places in a program, and are recorded apart.
 */
public final class Reducer {
  /** In place of a root: every rank gets the sum. */
  public static final int EVERYONE = ReductionSchedule.EVERYONE;

  private static final int CHUNK_DOUBLES = 1024;

  private final int rank;
  private final int size;
  private final Mailbox mailbox;
  private final Clock clock;
  private final Map<Integer, RankLateness> latenessByMagnitude = new HashMap<>();
  private boolean hasOrigin;
  private long originNanos;

  public Reducer(int rank, int size, Mailbox mailbox, Clock clock) {
    this.rank = rank;
    this.size = size;
    this.mailbox = mailbox;
    this.clock = clock;
  }

  public Route choose(int root, int length, Tuning tuning) {
    Route usual = tuning.sums().forBytes((long) Double.BYTES * length).through(Math.max(0, root));
    return tuning.arrivalAware()
        ? lateness(length).choose(usual, root, length, tuning.link())
        : usual;
  }

  public double[] latenessNanos(int length) {
    return lateness(length).nanos();
  }

  private RankLateness lateness(int length) {
    int magnitude = Integer.numberOfLeadingZeros(length);
    RankLateness lateness = latenessByMagnitude.get(magnitude);
    if (lateness == null) {
      lateness = new RankLateness(size);
      latenessByMagnitude.put(magnitude, lateness);
    }
    return lateness;
  }

  /** Notes an instant that all ranks pass at about the same time. */
  public void together() {
    hasOrigin = true;
    originNanos = clock.nanos();
  }

  /** The root may be {@link #EVERYONE}. */
  public void sum(int root, double[] values, Route route) throws InterruptedException {
    long arrivalNanos = clock.nanos() - originNanos;
    ReductionSchedule schedule = ReductionSchedule.of(route, root, size);
    boolean toEveryone = root == ReductionSchedule.EVERYONE;
    boolean timed = toEveryone && hasOrigin;
    long shape = (long) values.length << 32 | route.hub();
    for (DoubleBuffer slice : Mailbox.slices(values)) {
      int length = slice.remaining();
      double[] sums = new double[length + (timed ? size : 0)];
      slice.get(0, sums, 0, length);
      if (timed) {
        sums[length + rank] = (double) arrivalNanos;
      }
      for (Round round : schedule.rounds()) {
        play(round, sums, shape);
      }
      if (toEveryone || rank == root) {
        slice.put(0, sums, 0, length);
      }
      if (timed) {
        lateness(values.length).record(Arrays.copyOfRange(sums, length, sums.length));
        timed = false;
      }
    }
    if (toEveryone) {
      together();
    }
  }

  private void play(Round round, double[] sums, long shape) throws InterruptedException {
    for (int to : round.targets()[rank]) {
      if (to != rank) {
        mailbox.sendDoubles(to, OperationCode.SUM, shape, part(round, rank, to, sums));
      }
    }
    List<DoubleBuffer> terms = new ArrayList<>();
    for (int from = 0; from < size; from++) {
      if (round.sends(from, rank)) {
        DoubleBuffer own = part(round, from, rank, sums);
        DoubleBuffer theirs =
            mailbox.receiveDoubles(from, OperationCode.SUM, shape, own.remaining());
        if (round.adds()) {
          terms.add(theirs);
        } else {
          own.put(theirs);
        }
      } else if (from == rank && round.adds()) {
        terms.add(part(round, rank, rank, sums));
      }
    }
    if (terms.size() > 1) {
      addPairwise(terms, part(round, rank, rank, sums));
    }
  }

  /** Works in arrays, since a buffer's single entries are slow until the JIT compiler is done. */
  private static void addPairwise(List<DoubleBuffer> terms, DoubleBuffer sum) {
    double[][] chunks = new double[terms.size()][Math.min(CHUNK_DOUBLES, sum.limit())];
    for (int start = 0; start < sum.limit(); start += CHUNK_DOUBLES) {
      int length = Math.min(CHUNK_DOUBLES, sum.limit() - start);
      for (int term = 0; term < chunks.length; term++) {
        terms.get(term).get(start, chunks[term], 0, length);
      }
      for (int span = 1; span < chunks.length; span *= 2) {
        for (int first = 0; first + span < chunks.length; first += 2 * span) {
          add(chunks[first + span], chunks[first], length);
        }
      }
      sum.put(start, chunks[0], 0, length);
    }
  }

  private static void add(double[] right, double[] left, int length) {
    for (int i = 0; i < length; i++) {
      left[i] += right[i];
    }
  }

  private static DoubleBuffer part(Round round, int from, int to, double[] sums) {
    int start = round.start(from, to, sums.length);
    return DoubleBuffer.wrap(sums).slice(start, round.end(from, to, sums.length) - start);
  }
}
