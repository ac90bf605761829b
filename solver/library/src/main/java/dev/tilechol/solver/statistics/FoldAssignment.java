package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.solver.api.Folds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The rows of each fold. */
public final class FoldAssignment {
  /** The group of a row that is never held out. */
  private static final int NONE = -1;

  private final int[][] rowsOfFold;
  private final boolean onePlaceEach;

  /** Refuses folds that would leave nothing to predict from. */
  public FoldAssignment(Points points, Folds folds) {
    int n = points.size();
    if (folds.grouping() instanceof Folds.ByPlace && folds.count().orElse(n) > n) {
      throw BadInputException.inParameter(
          "folds",
          "must be from 2 to the number of observations, %s, not %s"
              .formatted(n, folds.count().getAsInt()));
    }
    int[] first = firstRows(points, folds.grouping());
    int groups = (int) IntStream.range(0, n).filter(row -> first[row] == row).count();
    if (groups == 0 || Arrays.stream(first).allMatch(row -> row == 0)) {
      String fault =
          switch (folds.grouping()) {
            case Folds.ByPlace _ -> "are at one place";
            case Folds.ByLabel _ -> groups == 0 ? "lack a label" : "have one label";
            case Folds.ByBlock _ -> "lie in one block";
          };
      throw BadInputException.of("all observations " + fault + ", so none can be held out");
    }
    int count = Math.min(folds.count().orElse(groups), groups);
    onePlaceEach = folds.grouping() instanceof Folds.ByPlace && count == groups;
    int[] order = IntStream.range(0, groups).toArray();
    if (count < groups) {
      shuffle(order, new Random(folds.seed()));
    }
    int[] foldOfRow = new int[n];
    for (int row = 0, group = 0; row < n; row++) {
      foldOfRow[row] =
          first[row] == row
              ? order[group++] % count
              : first[row] == NONE ? NONE : foldOfRow[first[row]];
    }
    rowsOfFold = members(foldOfRow, count);
  }

  /** The number of folds, none of which is empty. */
  public int count() {
    return rowsOfFold.length;
  }

  /** The rows of each fold, in ascending order. */
  List<int[]> rows() {
    return Arrays.asList(rowsOfFold);
  }

  /** Whether each fold is one place and time. */
  boolean isOnePlaceEach() {
    return onePlaceEach;
  }

  /** For each row, the first of its group. */
  private static int[] firstRows(Points points, Folds.Grouping grouping) {
    return switch (grouping) {
      // A row would otherwise be predicted from its own repeat.
      case Folds.ByPlace _ -> RepeatedPlaces.firstRows(everyColumn(points), _ -> true);
      case Folds.ByLabel(List<String> labels) -> firstRows(labels, points.size());
      case Folds.ByBlock(double side) -> RepeatedPlaces.firstRows(blocks(points, side), _ -> true);
    };
  }

  private static int[] firstRows(List<String> labels, int n) {
    if (labels.size() != n) {
      throw BadInputException.of(
          "the folds need " + n + " labels, one for each observation, not " + labels.size());
    }
    double[] first = RepeatedPlaces.asAxis(labels);
    return IntStream.range(0, n)
        .map(row -> labels.get(row).isEmpty() ? NONE : (int) first[row])
        .toArray();
  }

  /** All that a covariance may read of the points. */
  private static double[][] everyColumn(Points points) {
    List<double[]> columns = new ArrayList<>(List.of(Embedding.cartesian(points)));
    IntStream.range(points.dimensions(), points.columnNames().size())
        .forEach(column -> columns.add(points.column(column)));
    points.labelNames().forEach(name -> columns.add(RepeatedPlaces.asAxis(points.labels(name))));
    return columns.toArray(double[][]::new);
  }

  /**
   * The indices of each point's block. On the globe, bands of latitude are cut into near squares.
   */
  private static double[][] blocks(Points points, double side) {
    if (!points.isLonLat()) {
      return Arrays.stream(Embedding.cartesian(points))
          .map(axis -> intervals(axis, side))
          .toArray(double[][]::new);
    }
    double degrees = Math.toDegrees(side / Embedding.EARTH_RADIUS_KM);
    double[] lon = points.coordinates(0);
    double[] lat = points.coordinates(1);
    double south = Arrays.stream(lat).min().orElseThrow();
    double[] band = intervals(lat, degrees);
    double[] cell = new double[lon.length];
    for (int i = 0; i < cell.length; i++) {
      double middle = Math.min(90, south + (band[i] + 0.5) * degrees);
      double cells = Math.max(1, Math.rint(360 * StrictMath.cos(Math.toRadians(middle)) / degrees));
      double turn = lon[i] / 360 - Math.floor(lon[i] / 360);
      cell[i] = Math.floor(turn * cells) % cells;
    }
    return new double[][] {band, cell};
  }

  private static double[] intervals(double[] axis, double width) {
    double least = Arrays.stream(axis).min().orElseThrow();
    // Rounding must not move a line of a grid across an edge.
    return Arrays.stream(axis).map(x -> Math.floor((x - least) / width + 1e-9)).toArray();
  }

  private static int[][] members(int[] foldOfRow, int count) {
    int[] sizes = new int[count];
    Arrays.stream(foldOfRow).filter(fold -> fold != NONE).forEach(fold -> sizes[fold]++);
    int[][] rows = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
    for (int row = foldOfRow.length - 1; row >= 0; row--) {
      if (foldOfRow[row] != NONE) {
        rows[foldOfRow[row]][--sizes[foldOfRow[row]]] = row;
      }
    }
    return rows;
  }

  private static void shuffle(int[] order, Random random) {
    for (int last = order.length - 1; last > 0; last--) {
      int other = random.nextInt(last + 1);
      int moved = order[other];
      order[other] = order[last];
      order[last] = moved;
    }
  }
}
