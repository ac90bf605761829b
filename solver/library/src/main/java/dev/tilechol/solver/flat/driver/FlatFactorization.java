package dev.tilechol.solver.flat.driver;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.matrix.PointMatrix;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.solver.api.Accuracy;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.TileStatistics;
import dev.tilechol.solver.factorization.Factorization;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.factorization.LikelihoodError;
import dev.tilechol.solver.factorization.Projection;
import dev.tilechol.solver.factorization.RowOrder;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.flat.Compression;
import dev.tilechol.solver.flat.solve.DistributedTiles;
import dev.tilechol.solver.flat.solve.SampledResidual;
import dev.tilechol.solver.flat.solve.SiteProjection;
import dev.tilechol.solver.flat.solve.SiteSums;
import dev.tilechol.solver.flat.solve.Sweep;
import dev.tilechol.solver.flat.solve.TiledProduct;
import dev.tilechol.solver.flat.storage.SavedFactor;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.tlr.dense.Matrix;
import java.nio.file.Path;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A lower triangular factor in one level of tiles, each pair with its own basis. */
public final class FlatFactorization implements Factorization {
  /** At this tolerance, compression drops nothing but rounding errors. */
  private static final double ROUNDING_TOLERANCE = 1e-14;

  private final DistributedTiles factor;
  private final Compression compression;
  private final RowOrder order;
  private final TileTotals totals;
  private final LongSupplier fingerprint;

  /** Null for a factor that was loaded without its matrix. */
  private final @Nullable TiledMatrix matrix;

  private @Nullable ErrorModel errors;
  private @Nullable Accuracy accuracy;

  FlatFactorization(DistributedTiles factor, Compression compression, TiledInput input) {
    this(factor, compression, RowOrder.of(input.tiled()), input::fingerprint, input.tiled());
  }

  private FlatFactorization(
      DistributedTiles factor,
      Compression compression,
      RowOrder order,
      LongSupplier fingerprint,
      @Nullable TiledMatrix matrix) {
    this.factor = factor;
    this.compression = compression;
    this.order = order;
    this.fingerprint = fingerprint;
    this.matrix = matrix;
    totals = TileTotals.of(factor);
  }

  /** Reads a saved factor, and refuses that of another matrix than the given one; collective. */
  public static FlatFactorization load(
      SolverContext context, Path file, @Nullable InputMatrix input) {
    Ranks ranks = context.ranks();
    SavedFactor saved =
        ranks.alone(
            () -> SavedFactor.load(file, ranks, tiling -> LayoutChoice.of(context, tiling, false)));
    ranks.requireSame("factors", saved::fingerprint);
    int tileSize = saved.tiles().tiling().tileSize();
    if (input != null && input.fingerprint(tileSize) != saved.fingerprint()) {
      throw BadInputException.inFile(file.toString(), "this is the factor of another matrix");
    }
    var loaded =
        new FlatFactorization(
            saved.tiles(),
            new Compression(saved.accuracy().tolerance(), context.settings().seed()),
            saved.order(),
            saved::fingerprint,
            input == null ? null : TiledInput.inOrder(input, tileSize, saved.order()).tiled());
    loaded.accuracy = saved.accuracy();
    return loaded;
  }

  @Override
  public FactorizationKind kind() {
    return FactorizationKind.FLAT;
  }

  @Override
  public RowOrder order() {
    return order;
  }

  @Override
  public double logDeterminant() {
    return totals.logDeterminant();
  }

  @Override
  public TileStatistics tiles() {
    return totals.statistics();
  }

  @Override
  public Matrix multiplyL(Matrix x) {
    return factor.apply(Sweep.MULTIPLY, x);
  }

  @Override
  public Matrix solveL(Matrix x) {
    return factor.apply(Sweep.FORWARD, x);
  }

  @Override
  public Matrix solveLTransposed(Matrix x) {
    return factor.apply(Sweep.BACKWARD, x);
  }

  @Override
  public Matrix solve(Matrix b) {
    return solveLTransposed(solveL(b));
  }

  @Override
  public Matrix multiplyA(Matrix x) {
    return TiledProduct.of(factor.ranks(), matrix(), x);
  }

  @Override
  public Matrix multiplyRoughly(Matrix x) {
    return multiplyL(factor.apply(Sweep.MULTIPLY_TRANSPOSED, x));
  }

  @Override
  public Projection project(double[][] siteAxes, Matrix whitened) {
    return SiteProjection.of(factor, points(), atSites(), siteAxes, whitened);
  }

  @Override
  public double[][] products(double[][] siteAxes, Matrix whitened) {
    // (L⁻¹ c)ᵀ w = cᵀ (L⁻ᵀ w).
    return SiteSums.of(factor.ranks(), points(), atSites(), siteAxes, solveLTransposed(whitened));
  }

  /** A factor of one tile lost nothing, so its error says nothing of what the sites may lose. */
  private Compression atSites() {
    return factor.tiling().count() > 1
        ? compression
        : new Compression(
            Math.min(compression.tolerance(), ROUNDING_TOLERANCE), compression.seed());
  }

  @Override
  public Accuracy accuracy() {
    if (accuracy == null) {
      accuracy =
          new Accuracy(
              compression.tolerance(), residual(), 2 * determinantError().total(), Double.NaN);
    }
    return accuracy;
  }

  /** Sets the true rows against the compression's own account, on which the errors rest. */
  private double residual() {
    var residual = SampledResidual.measure(factor, matrix(), compression.seed());
    double rounding = 100 * LikelihoodError.UNIT_ROUNDOFF * order.size();
    double allowed = 2 * compression.tolerance() * Math.sqrt(factor.tiling().count()) + rounding;
    if (!(residual.typicalRow() <= allowed)) {
      throw BadInputException.of(
          "the rows of the factor's product miss the matrix by about "
              + Figures.brief(residual.typicalRow())
              + ", far more than the tolerance allows. "
              + "Is the matrix symmetric, and the same each time that it is read?");
    }
    return residual.relative();
  }

  @Override
  public LikelihoodError determinantError() {
    return errors().determinant();
  }

  @Override
  public LikelihoodError likelihoodError(Matrix whitenedResidual) {
    return errors().likelihood(whitenedResidual);
  }

  private ErrorModel errors() {
    if (errors == null) {
      errors = new ErrorModel(factor, compression, logDeterminant());
    }
    return errors;
  }

  @Override
  public void save(Path file) {
    new SavedFactor(factor, order, accuracy(), fingerprint.getAsLong()).save(file);
  }

  private PointMatrix points() {
    if (matrix() instanceof PointMatrix points) {
      return points;
    }
    throw new IllegalStateException("only a covariance over points extends to other sites");
  }

  private TiledMatrix matrix() {
    if (matrix == null) {
      throw new IllegalStateException("the factor was loaded without its matrix");
    }
    return matrix;
  }
}
