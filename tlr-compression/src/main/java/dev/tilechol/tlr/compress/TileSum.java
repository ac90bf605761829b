package dev.tilechol.tlr.compress;

import dev.tilechol.tlr.dense.Gemm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Tile;
import java.util.ArrayList;
import java.util.List;

/**
 * A block, plus partial sums, minus products of tiles, compressed once. It lives in its workspace's
 * scratch space, which the caller releases.
 *
 * <p>{@link ToleranceSplit} says what each step may drop.
 */
public final class TileSum {
  /** Past this fraction of its side as rank, a tile is cheaper dense. */
  private static final double TILE_RANK_LIMIT = 0.4;

  /** Products are written in groups of about this many columns, which workers can share. */
  private static final int GROUP_COLUMNS = 192;

  /** A group also ends at this many flops, so that large products are written side by side. */
  private static final long GROUP_FLOPS = 8_000_000;

  private final double tolerance;
  private final Workspace work;
  private final BlockSum pieces;
  private final List<Product> products = new ArrayList<>();
  private final List<Product> denseProducts = new ArrayList<>();
  private double squaredDropped;
  private double squaredMagnitude;
  private int tileRankGuess;
  private ToleranceSplit split = ToleranceSplit.WITH_BLOCK;

  private record Product(Tile a, Tile b) {}

  /** With tolerance 0 the result is dense and nothing is dropped. */
  public TileSum(int rows, int columns, double tolerance, Workspace work) {
    this.tolerance = tolerance;
    this.work = work;
    pieces = new BlockSum(rows, columns);
  }

  /** Adds a block of the sum's own shape, forming no more of it than it must. */
  public void add(BlockSource block) {
    BlockParts parts = BlockParts.add(block, pieces, ToleranceSplit.BLOCK * tolerance, work);
    squaredDropped += parts.squaredDropped();
    squaredMagnitude += parts.squaredMagnitude();
  }

  /** Adds a partial sum, and takes over its error. */
  public void add(Approximation partial) {
    switch (partial.tile()) {
      case Tile.Zero _ -> {}
      case Tile.Dense(Matrix values) -> pieces.add(0, 0, values);
      case Tile.LowRank low -> pieces.add(0, 0, low.u(), low.v());
    }
    double norm = TileProducts.norm(partial.tile());
    squaredMagnitude += norm * norm;
    squaredDropped += partial.dropped() * partial.dropped();
  }

  /** Subtracts A Bᵀ. */
  public void subtract(Tile a, Tile b) {
    if (a instanceof Tile.Dense && b instanceof Tile.Dense) {
      denseProducts.add(new Product(a, b));
    } else if (!(a instanceof Tile.Zero || b instanceof Tile.Zero)) {
      products.add(new Product(a, b));
    }
  }

  /** Subtracts X Yᵀ. */
  void subtract(Matrix x, Matrix y) {
    pieces.subtract(x, y);
  }

  /** Says that the result's rank may come near this. It affects the speed alone. */
  void expect(int tileRank) {
    tileRankGuess = Math.max(tileRankGuess, tileRank);
  }

  /**
   * The sum as a tile with storage of its own.
   *
   * @param seed fixes the random samples
   */
  public Approximation compress(long seed) {
    writeProducts();
    int rows = pieces.rows();
    int columns = pieces.columns();
    if (tolerance == 0) {
      return dense(form(Matrix.zeros(rows, columns)));
    }
    if (pieces.entries() == 0 && denseProducts.isEmpty()) {
      return new Approximation(new Tile.Zero(rows, columns), Math.sqrt(squaredDropped));
    }
    int side = Math.min(rows, columns);
    // Forming X Yᵀ costs as much as sampling it, from both sides, with a quarter of its side.
    if (denseProducts.isEmpty()
        && (tileRankGuess < side / 4 || pieces.entries() <= (long) rows * columns)) {
      return sample(pieces, seed);
    }
    var formed = new BlockSum(rows, columns);
    Matrix values = form(work.zeros(rows, columns));
    squaredMagnitude += values.squaredNorm();
    formed.add(0, 0, values);
    return sample(formed, seed);
  }

  /** As {@link #compress}, for a sum of products alone that will be added to another. */
  public Approximation compressPartial(long seed) {
    split = ToleranceSplit.PRODUCTS_ONLY;
    return compress(seed);
  }

  private Approximation sample(BlockSum sum, long seed) {
    double noise = Roundoff.of(Math.sqrt(squaredMagnitude));
    var range =
        RangeFinder.find(
            sum,
            Math.max(split.range() * tolerance, noise),
            tileRankGuess * 2 / 3,
            tileRankLimit(),
            seed,
            work);
    if (range.isEmpty()) {
      Matrix values = Matrix.zeros(sum.rows(), sum.columns());
      sum.addTo(values, work);
      return dense(values);
    }
    Matrix q = range.get().q();
    Matrix b = work.matrix(sum.columns(), q.columns());
    sum.multiplyTransposed(q, b, work);
    Approximation cut =
        Truncation.of(q, b, Math.max(split.truncation() * tolerance, 2 * noise), work);
    double missed = range.get().missed();
    return new Approximation(
        cut.tile(), Math.sqrt(squaredDropped + missed * missed + cut.dropped() * cut.dropped()));
  }

  private int tileRankLimit() {
    return (int) (TILE_RANK_LIMIT * Math.min(pieces.rows(), pieces.columns()));
  }

  private Approximation dense(Matrix values) {
    return new Approximation(new Tile.Dense(values), Math.sqrt(squaredDropped));
  }

  private Matrix form(Matrix zeros) {
    pieces.addTo(zeros, work);
    for (Product product : denseProducts) {
      Gemm.addOuter(
          -1, ((Tile.Dense) product.a).values(), ((Tile.Dense) product.b).values(), zeros, work);
    }
    return zeros;
  }

  private void writeProducts() {
    if (products.isEmpty()) {
      return;
    }
    double allowed = split.products() * tolerance / Math.sqrt(products.size());
    List<TileProducts> groups = new ArrayList<>(List.of(new TileProducts()));
    for (Product product : products) {
      if (groups.getLast().capacity() >= GROUP_COLUMNS || groups.getLast().flops() >= GROUP_FLOPS) {
        groups.add(new TileProducts());
      }
      groups.getLast().add(product.a, product.b, allowed);
    }
    Matrix[] x = new Matrix[groups.size()];
    Matrix[] y = new Matrix[groups.size()];
    long flops = 0;
    for (int g = 0; g < x.length; g++) {
      flops += groups.get(g).flops();
      x[g] = work.matrix(pieces.rows(), groups.get(g).capacity());
      y[g] = work.matrix(pieces.columns(), groups.get(g).capacity());
    }
    work.forParts(x.length, flops, (g, own) -> groups.get(g).write(x[g], y[g], own));
    for (int g = 0; g < x.length; g++) {
      TileProducts group = groups.get(g);
      pieces.add(0, 0, x[g].columnRange(0, group.count()), y[g].columnRange(0, group.count()));
      expect(group.greatestRank());
      squaredDropped += group.squaredDropped();
      squaredMagnitude += group.totalNorm() * group.totalNorm();
    }
  }
}
