package dev.tilechol.solver.flat;

import dev.tilechol.solver.flat.CholeskyTask.Accumulate;
import dev.tilechol.solver.flat.CholeskyTask.Compress;
import dev.tilechol.solver.flat.CholeskyTask.Potrf;
import dev.tilechol.solver.flat.CholeskyTask.Share;
import dev.tilechol.solver.flat.CholeskyTask.Syrk;
import dev.tilechol.solver.flat.CholeskyTask.Trsm;

/**
 * Where each task of the {@link CholeskyGraph} runs, and how urgently. None of it changes a bit.
 */
record CholeskySchedule(TileLayout layout) {
  int owner(CholeskyTask task) {
    return switch (task) {
      case Share(int k, int g) -> layout.processRankAt(k, g);
      case Accumulate(int m, _, int g) -> layout.processRankAt(m, g);
      case Compress(int m, int k) when k == 0 && layout.coarseFirst() -> coarseCompressor(m);
      case Compress(int m, int k) -> layout.owner(m, k);
      case Trsm(int m, int k) -> layout.owner(m, k);
      case Syrk(int m, _) -> layout.owner(m, m);
      case Potrf(int k) -> layout.owner(k, k);
    };
  }

  /**
   * No other work can go before a coarse column, so the processes of a row take turns at it. Its
   * owner also solves all those tiles, and has half as many turns.
   */
  private int coarseCompressor(int m) {
    int turn = m / layout.processRows() % (2 * layout.processColumns() - 1);
    return layout.processRankAt(m, (turn + 1) / 2);
  }

  long priority(CholeskyTask task) {
    return switch (task) {
      case Share(int k, _) -> priority(k, k, 0);
      case Accumulate(int m, int k, _) -> priority(m, k, 2);
      case Compress(int m, int k) -> priority(m, k, 1);
      case Trsm(int m, int k) -> priority(m, k, 0);
      case Syrk(int m, _) -> priority(m, m, 2);
      case Potrf(int k) -> priority(k, k, 1);
    };
  }

  /**
   * By column and then by row, so that a shared row is soon freed; but tiles near the diagonal,
   * which make up the critical path, run ahead by up to the lookahead.
   */
  private long priority(int m, int k, int step) {
    int lookahead = layout.lookahead();
    long column = (long) k - Math.clamp(lookahead + 2L - (m - k), 0, lookahead);
    return -((column * layout.tileCount() + m) * (lookahead + 1L) + k - column) * 3 - step;
  }

  /**
   * A rough shape of the cost: tile ranks fall away from the diagonal, and sums grow with the
   * column. Behind a coarse tile most products vanish, and near tiles lie anywhere.
   */
  double weight(CholeskyTask task) {
    return switch (task) {
      case Share _, Accumulate _ -> 0;
      case Compress(_, int k) when layout.coarseFirst() -> 2 + 2.0 * k / layout.tileCount();
      case Compress(int m, int k) -> (1 + k / 32.0) * (1 + 8.0 / (m - k));
      case Trsm(int m, int k) -> 0.3 + 2.0 / (m - k);
      case Syrk _ -> 4;
      case Potrf _ -> 8;
    };
  }
}
