package dev.tilechol.dag.remote;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * Chooses the tree of each multicast that starts on one rank, and learns from those of all ranks.
 *
 * <p>The choice is Thompson sampling. For each tree and kind of multicast, the logarithm of the
 * time is the cost model's plus the mean surprise so far, with a normal error that shrinks as
 * timings come. One time is drawn for each tree and the least wins, so a tree is taken with the
 * probability that it is the fastest.
 *
 * <p>A root starts too few multicasts to learn from its own alone. So each rank passes the timings
 * that are new to it on to others, in messages that it sends anyway.
 */
public final class Trees {
  private static final List<MulticastTree> CHOICES =
      List.of(MulticastTree.STAR, MulticastTree.CHAIN, MulticastTree.BINOMIAL);

  /** The standard deviation of the logarithm of a multicast's time. */
  private static final double SCATTER = 0.3;

  /** Older timings fade beyond this many, since the load on the links changes during a run. */
  private static final int MEMORY = 16;

  private static final int RECENT = 16;

  private record Case(int kind, MulticastTree tree, Route.End end) {}

  private static final class Belief {
    double surprise;
    int timings;
  }

  private final int rank;
  private final MulticastTree fixed;
  private final boolean learns;
  private final IntPredicate sharesWindow;
  private final SplittableRandom random;
  private final Map<Case, Belief> beliefs = new HashMap<>();
  private final Deque<MulticastTime> recent = new ArrayDeque<>();
  private final int[] lastSerialOf;
  private final long[] knownWhenTold;
  private long known;

  /**
   * @param online whether to draw the trees where {@code fixed} leaves the choice open
   * @param sharesWindow whether a rank reads this one's shared window
   */
  public Trees(
      int rank, int ranks, MulticastTree fixed, boolean online, IntPredicate sharesWindow) {
    this.sharesWindow = sharesWindow;
    this.rank = rank;
    this.fixed = fixed;
    learns = online && fixed == MulticastTree.AUTO;
    random = new SplittableRandom(rank);
    lastSerialOf = new int[ranks];
    knownWhenTold = new long[ranks];
  }

  /** The route of a value from this rank to the given ones. */
  public Route route(List<Integer> ranks, long bytes, List<Piece> pieces, Pace pace) {
    int fanOut = learns ? beyondWindow(ranks, bytes).size() : 0;
    if (fanOut < 2) {
      return new Route(fixed, ranks, null);
    }
    long pieceBytes = 0;
    for (Piece piece : pieces) {
      pieceBytes = Math.max(pieceBytes, piece.bytes());
    }
    int kind = kind(fanOut, bytes);
    Route best = new Route(fixed, ranks, null);
    double least = Double.POSITIVE_INFINITY;
    // For two ranks a binomial tree is a star.
    for (MulticastTree tree : CHOICES.subList(0, Math.min(fanOut, CHOICES.size()))) {
      long predicted = pace.multicastNanos(tree, fanOut, bytes, pieceBytes);
      Belief belief = ofSlowerEnd(kind, tree);
      double error = SCATTER / Math.sqrt(belief.timings + 1) * random.nextGaussian();
      double drawn = StrictMath.log((double) predicted) + belief.surprise + error;
      if (drawn < least) {
        least = drawn;
        best = new Route(tree, ranks, new Route.Trial(kind, predicted, null));
      }
    }
    return best;
  }

  /** This rank's children on a route. It serves those that read its window itself. */
  List<Route.Branch> branches(Route route, long bytes) {
    List<Integer> far = beyondWindow(route.onward(), bytes);
    List<Route.Branch> branches = new Route(route.tree(), far, route.trial()).branches(bytes);
    for (int near : route.onward()) {
      if (readsWindow(near, bytes)) {
        Route.Trial trial = branches.isEmpty() ? route.trial() : null;
        branches.add(new Route.Branch(near, new Route(route.tree(), List.of(), trial)));
      }
    }
    return branches;
  }

  private List<Integer> beyondWindow(List<Integer> ranks, long bytes) {
    List<Integer> far = new ArrayList<>(ranks);
    far.removeIf(other -> readsWindow(other, bytes));
    return far;
  }

  /** A segment is staged once for any number of readers, so no tree could serve them sooner. */
  private boolean readsWindow(int other, long bytes) {
    return fixed == MulticastTree.AUTO && !ValueSender.rides(bytes) && sharesWindow.test(other);
  }

  /**
   * Fan-outs within a factor of 2 and sizes within one of 8 are of a kind; so is all that rides.
   */
  private static int kind(int ranks, long bytes) {
    int size = ValueSender.rides(bytes) ? 0 : (Long.SIZE - Long.numberOfLeadingZeros(bytes)) / 3;
    return size * Integer.SIZE + Integer.numberOfLeadingZeros(ranks);
  }

  /** A value has arrived here, so long after its multicast started. */
  void arrived(Route route, long nanos) {
    Route.Trial trial = route.trial();
    if (trial != null && trial.end() != null && route.onward().isEmpty()) {
      // The clocks' error can make a fast multicast seem to take no time.
      double ratio = (double) Math.max(nanos, Pace.MESSAGE_NANOS) / (double) trial.predictedNanos();
      float surprise = (float) StrictMath.log(ratio);
      int serial = lastSerialOf[rank] + 1;
      hear(
          List.of(
              new MulticastTime(rank, serial, trial.kind(), route.tree(), trial.end(), surprise)));
    }
  }

  /** Learns from timings. One that is older than the last of its witness counts as known. */
  void hear(List<MulticastTime> news) {
    for (MulticastTime timing : news) {
      if (timing.serial() > lastSerialOf[timing.witness()]) {
        lastSerialOf[timing.witness()] = timing.serial();
        Belief belief = belief(timing.kind(), timing.tree(), timing.end());
        belief.timings = Math.min(belief.timings + 1, MEMORY);
        belief.surprise += (timing.surprise() - belief.surprise) / belief.timings;
        known++;
        recent.addLast(timing);
        if (recent.size() > RECENT) {
          recent.removeFirst();
        }
      }
    }
  }

  /** The latest timings that this rank has not yet told another, oldest first. */
  List<MulticastTime> newsFor(int other, int most) {
    int count = (int) Math.min(known - knownWhenTold[other], Math.min(most, recent.size()));
    knownWhenTold[other] = known;
    return count == 0
        ? List.of()
        : new ArrayList<>(recent).subList(recent.size() - count, recent.size());
  }

  private Belief ofSlowerEnd(int kind, MulticastTree tree) {
    Belief deepest = belief(kind, tree, Route.End.DEEPEST);
    Belief last = belief(kind, tree, Route.End.LAST);
    boolean later = deepest.timings == 0 || last.surprise > deepest.surprise;
    return last.timings > 0 && later ? last : deepest;
  }

  private Belief belief(int kind, MulticastTree tree, Route.End end) {
    return beliefs.computeIfAbsent(new Case(kind, tree, end), _ -> new Belief());
  }
}
