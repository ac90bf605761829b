package dev.tilechol.solver.nested;

import dev.tilechol.solver.api.TileStatistics;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.tlr.dense.Matrix;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** What the columns of all ranks add up to. A tile's rank is the size of its skeleton. */
record ColumnTotals(double logDeterminant, TileStatistics statistics) {
  private static final int LOG_DETERMINANT = 0;
  private static final int BYTES = 1;
  private static final int WHOLE = 2;
  private static final int WITH_SKELETON = 3;
  private static final int SKELETON_SUM = 4;
  private static final int GREATEST_SKELETON = 5;

  /** Collective. */
  static ColumnTotals of(Ranks ranks, List<NestedFactor> factors) {
    Matrix byRank =
        ranks.sum(
            ranks.count(),
            GREATEST_SKELETON + 1,
            (rank, all) -> {
              NestedFactor factor = factors.get(rank.localIndex());
              List<FactorColumn> own =
                  factor
                      .ownNodes()
                      .mapToObj(factor::column)
                      .filter(column -> column.positions().length > 0)
                      .toList();
              var skeletons =
                  own.stream()
                      .mapToInt(column -> column.skeleton().length)
                      .filter(size -> size > 0)
                      .summaryStatistics();
              Matrix row = all.rowRange(rank.index(), 1);
              row.set(
                  0, LOG_DETERMINANT, own.stream().mapToDouble(FactorColumn::logDeterminant).sum());
              row.set(
                  0, BYTES, own.stream().mapToDouble(column -> (double) column.byteSize()).sum());
              row.set(0, WHOLE, (double) (own.size() - skeletons.getCount()));
              row.set(0, WITH_SKELETON, (double) skeletons.getCount());
              row.set(0, SKELETON_SUM, (double) skeletons.getSum());
              row.set(0, GREATEST_SKELETON, Math.max(0, skeletons.getMax()));
            });
    IntFunction<DoubleStream> each =
        figure -> IntStream.range(0, ranks.count()).mapToDouble(rank -> byRank.get(rank, figure));
    NestedPlan plan = factors.getFirst().plan();
    double withSkeleton = each.apply(WITH_SKELETON).sum();
    return new ColumnTotals(
        each.apply(LOG_DETERMINANT).sum(),
        new TileStatistics(
            plan.tree().leafSize(),
            (long) each.apply(WHOLE).sum(),
            (long) withSkeleton,
            0,
            each.apply(SKELETON_SUM).sum() / Math.max(1, withSkeleton),
            (int) each.apply(GREATEST_SKELETON).max().orElseThrow(),
            (long) each.apply(BYTES).sum(),
            plan.levels().size()));
  }
}
