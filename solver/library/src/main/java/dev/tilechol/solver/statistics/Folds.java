package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.Embedding;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Deals rows into folds by place. Rows at one place and time stay together, since each would
 * otherwise be predicted from its own repeat.
 */
public final class Folds {
  private final int[] foldOfRow;
  private final int count;

  /** So many folds, or one for each place if there are fewer places. */
  public Folds(Points points, int folds, long seed) {
    int n = points.size();
    if (folds < 2 || folds > n) {
      throw BadInputException.inParameter(
          "folds", "must be from 2 to the number of observations, " + n + ", not " + folds);
    }
    int[] first = RepeatedPlaces.firstRows(Embedding.withTime(points), _ -> true);
    int places = (int) IntStream.range(0, n).filter(row -> first[row] == row).count();
    if (places == 1) {
      throw BadInputException.of("all observations are at one place, so none can be held out");
    }
    count = Math.min(folds, places);
    int[] shuffled = shuffled(places, new Random(seed));
    foldOfRow = new int[n];
    for (int row = 0, place = 0; row < n; row++) {
      foldOfRow[row] = first[row] == row ? shuffled[place++] % count : foldOfRow[first[row]];
    }
  }

  /** The number of folds, none of which is empty. */
  public int count() {
    return count;
  }

  int[] inside(int fold) {
    return IntStream.range(0, foldOfRow.length).filter(row -> foldOfRow[row] == fold).toArray();
  }

  int[] outside(int fold) {
    return IntStream.range(0, foldOfRow.length).filter(row -> foldOfRow[row] != fold).toArray();
  }

  private static int[] shuffled(int size, Random random) {
    int[] order = IntStream.range(0, size).toArray();
    for (int last = size - 1; last > 0; last--) {
      int other = random.nextInt(last + 1);
      int moved = order[other];
      order[other] = order[last];
      order[last] = moved;
    }
    return order;
  }
}
