package dev.tilechol.solver.nested;

import dev.tilechol.tlr.block.BlockProducts;
import dev.tilechol.tlr.block.Blocks;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The covariances of what is left of a tile t, given all that the colours before one have
 * eliminated. The block with s is its inherited value, or else plain covariances, less Yᵤ(t)ᵀ Yᵤ(s)
 * for each such tile u that is near both.
 */
final class SchurBlocks {
  private final TreeCovariance covariance;
  private final TreeLevel level;
  private final LevelInputs inputs;
  private final int t;
  private final int colour;
  private final Workspace work;

  /** -Yᵤ(t)ᵀ for each near tile u that has eliminated something. */
  private final @Nullable Matrix[] updates;

  SchurBlocks(
      TreeCovariance covariance,
      TreeLevel level,
      LevelInputs inputs,
      int t,
      int colour,
      Workspace work) {
    this.covariance = covariance;
    this.level = level;
    this.inputs = inputs;
    this.t = t;
    this.colour = colour;
    this.work = work;
    int[] near = level.near(t);
    updates = new Matrix[near.length];
    for (int i = 0; i < near.length; i++) {
      int u = near[i];
      if (isEliminated(u) && inputs.eliminated(u).y().rows() > 0) {
        Matrix y = inputs.eliminated(u).y(level.nearIndex(u, t));
        Matrix update = work.padded(left(t).size(), y.rows());
        updates[i] = Blocks.selectTransposed(-1, y, columnsOfY(u, t), Blocks.all(y.rows()), update);
      }
    }
  }

  /** The points that a tile has left. */
  TileValue left(int s) {
    return isEliminated(s) ? inputs.eliminated(s) : inputs.merged(s);
  }

  /** The block between what is left of t and of s, in scratch space. */
  Matrix block(int s) {
    Matrix inherited = inherited(s);
    Matrix block;
    if (inherited == null) {
      block = plain(s);
    } else if (!level.holds(t, s)) {
      block =
          Blocks.selectTransposed(
              1,
              inherited,
              kept(t),
              Blocks.all(left(s).size()),
              work.padded(left(t).size(), left(s).size()));
    } else {
      block = Blocks.columns(1, inherited, kept(s), left(s).size(), work);
    }
    subtract(updates, s, block);
    return block;
  }

  /**
   * Sets Y(s) = Rᵀ B(s) for the blocks B with all other near tiles, of a tile that is still whole.
   * It never forms them, since R has fewer columns than the tile has points.
   */
  void project(Matrix rTransposed, EliminatedTile into) {
    @Nullable Matrix[] projected = new Matrix[updates.length];
    for (int i = 0; i < updates.length; i++) {
      Matrix update = updates[i];
      projected[i] = update == null ? null : BlockProducts.product(rTransposed, update, work);
    }
    int[] near = level.near(t);
    for (int i = 0; i < near.length; i++) {
      int s = near[i];
      if (s != t) {
        long mark = work.mark();
        Matrix y = into.y(i);
        Matrix inherited = inherited(s);
        if (inherited == null) {
          BlockProducts.set(rTransposed, plain(s), Blocks.all(y.columns()), y, work);
        } else if (level.holds(t, s)) {
          BlockProducts.set(rTransposed, inherited, kept(s), y, work);
        } else {
          BlockProducts.addOuter(rTransposed, inherited, Blocks.clear(y), work);
        }
        subtract(projected, s, y);
        work.release(mark);
      }
    }
  }

  private void subtract(@Nullable Matrix[] factors, int s, Matrix block) {
    int[] near = level.near(t);
    for (int i = 0; i < near.length; i++) {
      Matrix factor = factors[i];
      int index = factor == null ? -1 : level.nearIndex(near[i], s);
      if (factor != null && index >= 0) {
        BlockProducts.add(
            factor, inputs.eliminated(near[i]).y(index), columnsOfY(near[i], s), block, work);
      }
    }
  }

  private Matrix plain(int s) {
    TileValue own = left(t);
    return s == t
        ? covariance.among(own.positions(), own.points(), work)
        : covariance.between(own.points(), left(s).points(), work);
  }

  /** The block as the level began, between what is left of its holder and all of the other. */
  private @Nullable Matrix inherited(int s) {
    int holder = level.holds(t, s) ? t : s;
    int index = Arrays.binarySearch(level.held(holder), t + s - holder);
    return index < 0 ? null : left(holder).held(index);
  }

  private boolean isEliminated(int s) {
    return level.colour(s) < colour;
  }

  /** Which of a merged tile's rows are left. */
  private int[] kept(int s) {
    return isEliminated(s) ? inputs.eliminated(s).skeleton() : Blocks.all(inputs.merged(s).size());
  }

  /** Which of the columns of Yᵤ(s) are left. It has the skeleton alone if s went first. */
  private int[] columnsOfY(int u, int s) {
    return level.colour(s) > level.colour(u) ? kept(s) : Blocks.all(left(s).size());
  }
}
