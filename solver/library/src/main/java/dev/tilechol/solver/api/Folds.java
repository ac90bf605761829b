package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.BadInputException;
import java.util.List;
import java.util.OptionalInt;

/**
 * Which observations a cross-validation holds out together. Each group is a fold of its own, unless
 * the groups are {@link #dealtInto} fewer.
 *
 * @param count the most folds; empty for one for each group
 * @param seed of the deal
 */
public record Folds(Grouping grouping, OptionalInt count, long seed) {
  /** Refuses fewer than two folds. */
  public Folds {
    if (count.orElse(2) < 2) {
      throw BadInputException.inParameter("folds", "must be at least 2, not " + count.getAsInt());
    }
  }

  /** A group for each observation, with any others that agree in all of the points' columns. */
  public static Folds leaveOneOut() {
    return of(new ByPlace());
  }

  /** A group for each label, from one for each observation. An empty one is never held out. */
  public static Folds byLabel(String[] labels) {
    return of(new ByLabel(List.of(labels)));
  }

  /** A group for each block of space with this side, in km on the globe, over all times. */
  public static Folds byBlock(double side) {
    return of(new ByBlock(side));
  }

  /** These groups, dealt at random into so many folds, or one for each if they are fewer. */
  public Folds dealtInto(int folds, long dealSeed) {
    return new Folds(grouping, OptionalInt.of(folds), dealSeed);
  }

  private static Folds of(Grouping grouping) {
    return new Folds(grouping, OptionalInt.empty(), 0);
  }

  /** What puts observations into one group. */
  public sealed interface Grouping {}

  /** See {@link #leaveOneOut}. */
  public record ByPlace() implements Grouping {}

  /** See {@link #byLabel}. */
  public record ByLabel(List<String> labels) implements Grouping {
    /** Copies the labels. */
    public ByLabel {
      labels = List.copyOf(labels);
    }
  }

  /** See {@link #byBlock}. */
  public record ByBlock(double side) implements Grouping {
    /** Refuses a side that is not positive. */
    public ByBlock {
      if (!(side > 0 && Double.isFinite(side))) {
        throw BadInputException.of("a block's side must be positive and finite, not " + side);
      }
    }
  }
}
