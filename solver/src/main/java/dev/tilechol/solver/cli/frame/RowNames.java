package dev.tilechol.solver.cli.frame;

import java.util.Arrays;
import java.util.stream.Collectors;

/** Names rows of the matrix as the user knows them. */
public interface RowNames {
  /** A phrase for these 0-based rows, such as "lines 2 and 4 of sites.csv". */
  String describe(int... rows);

  /** Counts from 1, as in "row 3" or "rows 2 and 4". */
  static RowNames counted(String noun) {
    return rows ->
        Arrays.stream(rows)
            .mapToObj(row -> Long.toString(row + 1L))
            .collect(Collectors.joining(" and ", noun + (rows.length == 1 ? " " : "s "), ""));
  }
}
