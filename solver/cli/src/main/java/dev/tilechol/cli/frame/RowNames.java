package dev.tilechol.cli.frame;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * Names rows of the matrix as the user knows them.
 *
 * @param noun what a row is to the user, such as "line"
 * @param whole what the rows belong to, such as a file's name
 * @param number gives the user's number for a row that is counted from 0
 * @param arePoints whether the matrix is a covariance over points, which a nugget can mend
 */
public record RowNames(String noun, String whole, IntToLongFunction number, boolean arePoints) {
  /** The points of a grid, counted from 1. */
  public static RowNames ofGrid() {
    return new RowNames("point", "the grid", row -> row + 1L, true);
  }

  /** The rows of a matrix that was given entry by entry, counted from 1. */
  public static RowNames ofMatrix() {
    return new RowNames("row", "the matrix", row -> row + 1L, false);
  }

  /** A phrase such as "lines 2 and 4 of sites.csv". */
  public String describe(int... rows) {
    if (rows.length == 0) {
      return "some " + noun + " of " + whole;
    }
    List<String> numbers =
        Arrays.stream(rows).mapToLong(number).sorted().mapToObj(Long::toString).toList();
    return noun
        + (rows.length == 1 ? " " : "s ")
        + Formatting.list(numbers, "and")
        + " of "
        + whole;
  }
}
