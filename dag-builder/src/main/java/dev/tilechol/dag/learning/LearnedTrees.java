package dev.tilechol.dag.learning;

import dev.tilechol.dag.remote.Attachment;
import dev.tilechol.dag.remote.FixedTrees;
import dev.tilechol.dag.remote.LinkEstimate;
import dev.tilechol.dag.remote.MulticastRoute;
import dev.tilechol.dag.remote.MulticastTree;
import dev.tilechol.dag.remote.Piece;
import dev.tilechol.dag.remote.TreeChooser;
import dev.tilechol.dag.remote.ValueSender;
import java.nio.ByteBuffer;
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
public final class LearnedTrees implements TreeChooser {
  private static final List<MulticastTree> CHOICES =
      List.of(MulticastTree.STAR, MulticastTree.CHAIN, MulticastTree.BINOMIAL);

  /** The standard deviation of the logarithm of a multicast's time. */
  private static final double SCATTER = 0.3;

  /** Older timings fade beyond this many, since the load on the links changes during a run. */
  private static final int MEMORY = 16;

  private static final int RECENT = 16;

  private record Case(int kind, MulticastTree tree, TimedMulticast.End end) {}

  private static final class Belief {
    double surprise;
    int timings;
  }

  private final int rank;
  private final FixedTrees fixed;
  private final SplittableRandom random;
  private final Map<Case, Belief> beliefs = new HashMap<>();
  private final Deque<MulticastTime> recent = new ArrayDeque<>();
  private final int[] lastSerialOf;
  private final long[] knownWhenTold;
  private long known;

  /**
   * @param sharesWindow whether a rank reads this one's shared window
   */
  public LearnedTrees(int rank, int ranks, IntPredicate sharesWindow) {
    this.rank = rank;
    fixed = new FixedTrees(MulticastTree.AUTO, sharesWindow);
    random = new SplittableRandom(rank);
    lastSerialOf = new int[ranks];
    knownWhenTold = new long[ranks];
  }

  @Override
  public MulticastRoute route(
      List<Integer> ranks, long bytes, List<Piece> pieces, LinkEstimate link) {
    MulticastRoute best = fixed.route(ranks, bytes, pieces, link);
    int fanOut = fixed.beyondWindow(ranks, bytes).size();
    if (fanOut < 2) {
      return best;
    }
    long pieceBytes = 0;
    for (Piece piece : pieces) {
      pieceBytes = Math.max(pieceBytes, piece.bytes());
    }
    int kind = kind(fanOut, bytes);

    double least = Double.POSITIVE_INFINITY;
    // For two ranks a binomial tree is a star.
    for (MulticastTree tree : CHOICES.subList(0, Math.min(fanOut, CHOICES.size()))) {
      long predicted = predictNanos(link, tree, fanOut, bytes, pieceBytes);
      Belief belief = ofSlowerEnd(kind, tree);
      double error = SCATTER / Math.sqrt(belief.timings + 1) * random.nextGaussian();
      double drawn = StrictMath.log((double) predicted) + belief.surprise + error;
      if (drawn < least) {
        least = drawn;
        best =
            new TimedMulticast(kind, predicted, TimedMulticast.End.BOTH)
                .attachedTo(new MulticastRoute(tree, ranks, Attachment.EMPTY));
      }
    }
    return best;
  }

  /** The time until the last rank has a value whose largest piece has so many bytes. */
  private static long predictNanos(
      LinkEstimate link, MulticastTree tree, int ranks, long bytes, long pieceBytes) {
    long hop = link.hopNanos(bytes);
    long copy = link.copyNanos(bytes);
    // A rank passes a segment on once it has all of it.
    long segment = link.copyNanos(Math.min(bytes, Math.max(pieceBytes, link.segmentBytes())));
    int children = tree.branchesOfRoot(ranks, bytes);
    int depth = tree.depth(ranks, bytes);
    return Math.max(hop + children * copy, depth * (hop + segment) + copy - segment);
  }

  /** Passes a trial down the deepest branch, and from the root down the last one too. */
  @Override
  public List<MulticastRoute.Branch> branches(MulticastRoute route, long bytes) {
    List<MulticastRoute.Branch> branches = new ArrayList<>(fixed.branches(route, bytes));
    TimedMulticast trial = TimedMulticast.of(route);
    if (trial == null || branches.isEmpty()) {
      return branches;
    }
    int deepest = 0;
    int last = 0;
    for (int i = 1;
        i < branches.size() && !fixed.readsWindow(branches.get(i).child(), bytes);
        i++) {
      int below = branches.get(i).route().onward().size();
      deepest = below >= branches.get(deepest).route().onward().size() ? i : deepest;
      last = i;
    }
    if (trial.end() == TimedMulticast.End.BOTH) {
      mark(branches, last, trial.towards(TimedMulticast.End.LAST));
      mark(branches, deepest, trial.towards(TimedMulticast.End.DEEPEST));
    } else {
      mark(branches, deepest, trial);
    }
    return branches;
  }

  private static void mark(List<MulticastRoute.Branch> branches, int index, TimedMulticast trial) {
    MulticastRoute.Branch branch = branches.get(index);
    branches.set(
        index, new MulticastRoute.Branch(branch.child(), trial.attachedTo(branch.route())));
  }

  /**
   * Fan-outs within a factor of 2 and sizes within one of 8 are of a kind; so is all that rides.
   */
  private static int kind(int ranks, long bytes) {
    int size = ValueSender.rides(bytes) ? 0 : (Long.SIZE - Long.numberOfLeadingZeros(bytes)) / 3;
    return size * Integer.SIZE + Integer.numberOfLeadingZeros(ranks);
  }

  @Override
  public void arrived(MulticastRoute route, long nanos) {
    TimedMulticast trial = TimedMulticast.of(route);
    if (trial != null && route.onward().isEmpty()) {
      // The clocks' error can make a fast multicast seem to take no time.
      double ratio =
          (double) Math.max(nanos, LinkEstimate.MESSAGE_NANOS) / (double) trial.predictedNanos();
      float surprise = (float) StrictMath.log(ratio);
      int serial = lastSerialOf[rank] + 1;
      learn(new MulticastTime(rank, serial, trial.kind(), route.tree(), trial.end(), surprise));
    }
  }

  @Override
  public void hear(Attachment news) {
    for (ByteBuffer in = news.content(); in.hasRemaining(); ) {
      learn(MulticastTime.read(in));
    }
  }

  /** A timing that is older than the last of its witness counts as known. */
  private void learn(MulticastTime timing) {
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

  /** The latest timings that this rank has not yet told the other, oldest first. */
  @Override
  public Attachment newsFor(int other, int spareBytes) {
    int most = Math.min(spareBytes / MulticastTime.BYTES, recent.size());
    int count = (int) Math.min(known - knownWhenTold[other], most);
    knownWhenTold[other] = known;
    return count == 0
        ? Attachment.EMPTY
        : Attachment.of(
            count * MulticastTime.BYTES,
            out ->
                recent.stream().skip(recent.size() - count).forEach(timing -> timing.write(out)));
  }

  private Belief ofSlowerEnd(int kind, MulticastTree tree) {
    Belief deepest = belief(kind, tree, TimedMulticast.End.DEEPEST);
    Belief last = belief(kind, tree, TimedMulticast.End.LAST);
    boolean later = deepest.timings == 0 || last.surprise > deepest.surprise;
    return last.timings > 0 && later ? last : deepest;
  }

  private Belief belief(int kind, MulticastTree tree, TimedMulticast.End end) {
    return beliefs.computeIfAbsent(new Case(kind, tree, end), _ -> new Belief());
  }
}
