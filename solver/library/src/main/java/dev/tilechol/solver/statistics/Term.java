package dev.tilechol.solver.statistics;

import java.util.Arrays;
import java.util.List;

/** A covariate, with one entry for each site. */
public sealed interface Term {
  /** What the user calls it. */
  String name();

  /** The entries with the given indices. */
  Term select(int[] rows);

  /** A numeric covariate, which is one column of the trend. */
  @SuppressWarnings("ArrayRecordComponent")
  record Numbers(String name, double[] values) implements Term {
    @Override
    public Term select(int[] rows) {
      return new Numbers(name, Vectors.pick(values, rows));
    }
  }

  /** A categorical covariate, which is one column for each label but the first. */
  record Labels(String name, List<String> labels) implements Term {
    @Override
    public Term select(int[] rows) {
      return new Labels(name, Arrays.stream(rows).mapToObj(labels::get).toList());
    }
  }
}
