package dev.tilechol.lab.replay;

import static dev.tilechol.tlr.compress.BlockSource.ENTRY_FLOPS;

import dev.tilechol.solver.flat.CholeskyGraph;
import dev.tilechol.solver.flat.CholeskyTask;
import dev.tilechol.solver.flat.CholeskyTask.Accumulate;
import dev.tilechol.solver.flat.CholeskyTask.Compress;
import dev.tilechol.solver.flat.CholeskyTask.Share;
import dev.tilechol.solver.flat.CholeskyTask.Syrk;
import dev.tilechol.solver.flat.CholeskyTask.Trsm;
import dev.tilechol.solver.flat.ColumnGroups;
import dev.tilechol.solver.flat.TileLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/**
 * Counts the flops of the tasks that sum up a tile, from the tile ranks of the finished factor. It
 * serves only to compare two ways of cutting the same sum, so a rough count will do.
 */
final class FlopModel {
  /** The samples that a compression draws beyond the rank that it finds. */
  private static final int OVERSAMPLING = 16;

  /**
   * The rank of a sum of products alone, over that of its widest term. Fitted to runs of the
   * exponential kernel on a plane grid, with two and four process columns.
   */
  private static final double PRODUCTS_RANK_SHARE = 0.65;

  /** In the same runs, half of the products were negligible whose ranks multiplied to this. */
  private static final int CHANGING_RANK_PRODUCT = 200;

  private final ColumnGroups cuts;
  private final CholeskyGraph graph;
  private final IntBinaryOperator tileRank;
  private final double side;

  /** The rank of a dense tile counts as half its side, at which U and V would be as large. */
  FlopModel(TileLayout layout, IntBinaryOperator tileRank) {
    cuts = new ColumnGroups(layout);
    this.tileRank = tileRank;
    graph = new CholeskyGraph(layout);
    side = layout.tiling().tileSize();
  }

  /** The columns whose tiles a {@code Share} hands out. */
  IntStream columns(Share share) {
    return IntStream.of(cuts.group(share.k(), share.g()));
  }

  /** The task that finishes the sum of tile (m, k), and then those whose results it takes in. */
  List<CholeskyTask> summing(int m, int k) {
    CholeskyTask last = m == k ? new Syrk(m, cuts.firstDowndated(m) - 1) : new Compress(m, k);
    List<CholeskyTask> tasks = new ArrayList<>(List.of(last));
    for (int next = 0; next < tasks.size(); next++) {
      graph.inputs(
          tasks.get(next),
          (producer, _) -> {
            if (producer instanceof Accumulate || producer instanceof Syrk) {
              tasks.add(producer);
            }
          });
    }
    return tasks;
  }

  /** The flops of one of the tasks that sum up tile (m, k). */
  double flops(CholeskyTask task, int m, int k) {
    if (task instanceof Compress && cuts.gathers(k)) {
      return amending(m, k);
    }
    var count = new Count(m, k, resultRank(task, m, k));
    graph.inputs(task, (producer, _) -> count.input(producer));
    boolean otherGroup = task instanceof Accumulate(_, _, int g) && g != cuts.ownGroup(k);
    return count.flops + count.finishing() + (otherGroup || count.blockCame ? 0 : count.block());
  }

  /** Late columns change a tile only through factors of high rank, and add little to its own. */
  private double amending(int m, int k) {
    var count = new Count(m, k, 0);
    double flops = 0;
    boolean changes = false;
    for (int j = cuts.firstLate(k); j < k; j++) {
      flops += count.term(j);
      changes |= tileRank.applyAsInt(m, j) * tileRank.applyAsInt(k, j) >= CHANGING_RANK_PRODUCT;
    }
    return flops + (changes ? count.sampling(tileRank.applyAsInt(m, k)) + count.finishing() : 0);
  }

  /** The columns that the square of tile (m, k) needs: its last few are too small to count. */
  int squareRank(int m, int k) {
    return Math.max(0, (tileRank.applyAsInt(m, k) - 1) / 3);
  }

  /** The tile rank of a summing task's result; 0 on the diagonal, where nothing is sampled. */
  double resultRank(CholeskyTask task, int m, int k) {
    int whole = m == k ? 0 : tileRank.applyAsInt(m, k);
    if (task instanceof Accumulate(_, _, int g) && g != cuts.ownGroup(k)) {
      int widest =
          columns(new Share(k, g))
              .map(j -> Math.min(tileRank.applyAsInt(m, j), tileRank.applyAsInt(k, j)))
              .max()
              .orElse(0);
      return Math.min(whole, PRODUCTS_RANK_SHARE * widest);
    }
    return whole;
  }

  private final class Count {
    final int m;
    final int k;
    final double sumRank;
    double flops;
    boolean blockCame;

    Count(int m, int k, double sumRank) {
      this.m = m;
      this.k = k;
      this.sumRank = sumRank;
    }

    void input(CholeskyTask producer) {
      if (producer instanceof Share share) {
        flops += columns(share).mapToDouble(this::term).sum();
      } else if (producer instanceof Trsm(int row, int j) && row == k) {
        flops += term(j);
      } else if (producer instanceof Accumulate(_, _, int g)) {
        flops += sampling(resultRank(producer, m, k));
        blockCame |= g == cuts.ownGroup(k);
      } else if (producer instanceof Syrk) {
        blockCame = true;
      }
    }

    /** U₁ (V₁ᵀV₂) U₂ᵀ. About half of its columns are large enough to keep. */
    double term(int j) {
      double left = tileRank.applyAsInt(m, j);
      double right = tileRank.applyAsInt(k, j);
      double kept = Math.min(left, right) / 2;
      return 3 * side * left * right + (m == k ? side * side * kept : sampling(kept));
    }

    /** Multiplying X Yᵀ of so many columns by the samples, from both sides. */
    double sampling(double columns) {
      return 8 * side * columns * (sumRank + OVERSAMPLING);
    }

    /** Orthogonalizing the samples and truncating. */
    double finishing() {
      return m == k ? 1 : 16 * side * (sumRank + OVERSAMPLING) * (sumRank + OVERSAMPLING);
    }

    /** Making A's own block: in full on the diagonal, elsewhere with some columns to spare. */
    double block() {
      double columns = Math.min(2 * sumRank, side / 2);
      return m == k
          ? ENTRY_FLOPS * side * side / 2
          : 2 * ENTRY_FLOPS * side * columns + sampling(columns);
    }
  }
}
