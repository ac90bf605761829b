package dev.tilechol.tlr.compress;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Syrk;
import dev.tilechol.tlr.dense.Triangle;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Diagonal;
import dev.tilechol.tlr.tile.DiagonalBlocks;
import dev.tilechol.tlr.tile.Tile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A diagonal block of A, less the squares of the tiles to its left, and then its factor.
 *
 * <p>A whole tile is formed at once and updated as terms come. A halved one is never formed: it
 * keeps its terms, and is factored by halves, each block between two being compressed.
 */
public final class DiagonalSum {
  /** A half is halved again if its side is this many times the rank of the block beside it. */
  private static final int SIDE_PER_RANK = 6;

  /** About the most numbers that the factor of a halved tile holds for each row. */
  private static final int HALVED_WIDTH = 512;

  private final BlockSource block;
  private final double tolerance;
  private final TileSquares squares;
  private final boolean halved;
  private Consumer<Approximation> finished = _ -> {};
  private @Nullable Triangle formed;
  private final List<Tile> kept = new ArrayList<>();

  /**
   * @param terms how many tiles will be subtracted in all
   * @param halved whether to factor by halves, which takes less work and room, but leaves all the
   *     work until the last term has come
   */
  public DiagonalSum(BlockSource block, int terms, double tolerance, boolean halved) {
    this.block = block;
    this.tolerance = tolerance;
    this.halved = halved;
    // Each block between two halves is one more term, and there are fewer than this many.
    squares =
        new TileSquares(
            ToleranceSplit.SQUARES * tolerance / (terms + (halved ? block.rows() / 64 : 1)));
  }

  /** Subtracts T Tᵀ for each tile T. */
  public void subtract(List<Tile> tiles, Workspace work) {
    if (halved) {
      kept.addAll(tiles);
      return;
    }
    Triangle tile = formed(work);
    long mark = work.mark();
    for (Matrix z : squares.roots(tiles, work)) {
      Syrk.subtract(z, tile, work);
    }
    work.release(mark);
  }

  /**
   * The factor of the sum, which this uses up.
   *
   * @param seed fixes the random samples
   */
  public Diagonal factor(long seed, Workspace work) throws BadPivotException {
    return halved
        ? byHalves(block, 0, squares.roots(kept, work), 0, seed, work)
        : whole(formed(work), 0, work);
  }

  /** Has {@link #factor} tell of each of the {@link DiagonalBlocks} once it is final. */
  public void onFinished(Consumer<Approximation> listener) {
    finished = listener;
  }

  /** A generous guess of the size of the factor. */
  public long expectedBytes() {
    double width = Triangle.width(block.rows());
    return (long) (Double.BYTES * (halved ? Math.min(width, HALVED_WIDTH) : width) * block.rows());
  }

  private Triangle formed(Workspace work) {
    if (formed == null) {
      formed = form(block, work);
    }
    return formed;
  }

  /** The factor of the part of the block from row {@code top} on, less Z Zᵀ for each root Z. */
  private Diagonal byHalves(
      BlockSource part, int top, List<Matrix> roots, int parentTileRank, long seed, Workspace work)
      throws BadPivotException {
    boolean pays = part.rows() >= SIDE_PER_RANK * parentTileRank;
    var quadrants = pays ? part.quadrants().orElse(null) : null;
    if (quadrants == null) {
      Triangle leaf = form(part, work);
      for (Matrix z : roots) {
        Syrk.subtract(z, leaf, work);
      }
      return whole(leaf, top, work);
    }
    int above = quadrants.topLeft().rows();
    int rest = part.rows() - above;
    List<Matrix> upper = new ArrayList<>();
    List<Matrix> lower = new ArrayList<>();
    long mark = work.mark();
    // Errors in proportion to the sides keep the whole tile's within the tolerance.
    var sum =
        new TileSum(rest, above, tolerance * Math.sqrt((double) rest * above) / block.rows(), work);
    sum.expect(parentTileRank);
    sum.add(quadrants.bottomLeft());
    for (Matrix z : roots) {
      upper.add(z.rowRange(0, above));
      lower.add(z.rowRange(above, rest));
      sum.subtract(lower.getLast(), upper.getLast());
    }
    Approximation between = sum.compress(seed + top + above);
    work.release(mark);
    int tileRank = between.tile().rankBound();
    Diagonal first = byHalves(quadrants.topLeft(), top, upper, tileRank, seed, work);
    Tile below = between.tile().solved(first, work);
    var solved = new Approximation(below, between.dropped());
    finished.accept(solved);
    lower.addAll(squares.roots(List.of(below), work));
    Diagonal second = byHalves(quadrants.bottomRight(), top + above, lower, tileRank, seed, work);
    work.release(mark);
    return new Diagonal.Halved(first, solved, second);
  }

  private static Triangle form(BlockSource block, Workspace work) {
    Triangle tile = Triangle.zeros(block.rows());
    work.forParts(
        tile.blockCount(),
        BlockSource.ENTRY_FLOPS * block.rows() * block.rows() / 2,
        (p, _) -> block.fill(p * Triangle.WIDTH, p * Triangle.WIDTH, tile.block(p)));
    return tile;
  }

  private Diagonal whole(Triangle tile, int top, Workspace work) throws BadPivotException {
    var failed = tile.factor(work, column -> finished.accept(DiagonalBlocks.column(column)));
    if (failed.isPresent()) {
      throw new BadPivotException(top + failed.getAsInt());
    }
    return new Diagonal.Whole(tile);
  }
}
