package dev.tilechol.tlr.compress;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Diagonal;
import dev.tilechol.tlr.tile.Tile;
import java.util.ArrayList;
import java.util.List;

/**
 * A diagonal tile that was factored, as D Dᵀ, before its last terms came. For those terms Z Zᵀ and
 * W = D⁻¹ Z, the true factor is D M, where M Mᵀ = I - W Wᵀ. With few columns in Z, that costs far
 * less than the factorization, which then need not wait.
 */
public final class Draft {
  private final Diagonal factor;
  private final Squares squares;
  private final List<Matrix> solved = new ArrayList<>();

  Draft(Diagonal factor, Squares squares) {
    this.factor = factor;
    this.squares = squares;
  }

  /** Subtracts T Tᵀ. */
  public void subtract(Tile tile, Workspace work) {
    long mark = work.mark();
    for (Matrix z : squares.roots(List.of(tile), work)) {
      Matrix w = z.copy();
      factor.solve(w, work);
      solved.add(w);
    }
    work.release(mark);
  }

  /** M, for the terms so far. */
  public Correction correction(Workspace work) throws BadPivotException {
    return Correction.of(factor.size(), solved, work);
  }
}
