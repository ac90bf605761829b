package dev.tilechol.solver.nested;

import dev.tilechol.solver.api.Accuracy;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.TileStatistics;
import dev.tilechol.solver.factorization.Factorization;
import dev.tilechol.solver.factorization.LikelihoodError;
import dev.tilechol.solver.factorization.Projection;
import dev.tilechol.solver.factorization.RowOrder;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.solver.ranks.Superstep;
import dev.tilechol.tlr.block.Blocks;
import dev.tilechol.tlr.dense.Matrix;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A nested factor on all ranks, with the product that measures and corrects it. */
public final class NestedFactorization implements Factorization {
  /** With one more vector for the data, the probes fill a padded block. */
  private static final int PROBES = 7;

  private static final double ROUNDING = 10 * LikelihoodError.UNIT_ROUNDOFF;

  /** How far the error of the product in a quadratic form may lie above its typical size. */
  private static final double PRODUCT_MARGIN = 7;

  /**
   * The product's error is part of the reported one, which has room for this many times its aim.
   */
  private static final double PRODUCT_SLACK = 2;

  /** The error in a solve's product over the solution's size, as by default in a flat factor. */
  private static final double SOLVE_ERROR = 4e-9;

  private static final int MOST_REFINEMENTS = 20;

  /** A kriging mean's error, in thresholds and in deviations of an observation given the others. */
  private static final double MEAN_ERROR = 0.05;

  private final SolverContext context;
  private final Ranks ranks;
  private final NestedPlan plan;
  private final List<NestedFactor> factors;
  private final double variance;
  private final double threshold;
  private final NestedErrors errors;
  private final CheckedProduct product;
  private final RowOrder order;
  private final ColumnTotals totals;
  private @Nullable Accuracy accuracy;
  private @Nullable LikelihoodError determinantError;

  /** Takes the columns of this process's ranks, with their borders; collective. */
  NestedFactorization(
      SolverContext context,
      List<NestedFactor> factors,
      double variance,
      double threshold,
      double fineness,
      @Nullable Accuracy saved) {
    this.context = context;
    this.factors = factors;
    this.variance = variance;
    this.threshold = threshold;
    ranks = context.ranks();
    plan = factors.getFirst().plan();
    errors = plan.errors();
    product =
        new CheckedProduct(
            ranks,
            plan.covariance(),
            plan.near(),
            plan.owners(),
            fineness,
            plan.tree().positions(1));
    double[] scales = new double[plan.tree().size()];
    Arrays.setAll(scales, p -> Math.sqrt(variance) * plan.covariance().deviation(p));
    order = new RowOrder(plan.tree().inputRows(), scales);
    totals = ColumnTotals.of(ranks, factors);
    accuracy = saved;
  }

  @Override
  public FactorizationKind kind() {
    return FactorizationKind.NESTED;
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
    return asColumns(sweep(NestedSweeps::multiply, asRows(x)));
  }

  @Override
  public Matrix solveL(Matrix x) {
    return asColumns(sweep(NestedSweeps::solve, asRows(x)));
  }

  @Override
  public Matrix solveLTransposed(Matrix x) {
    return asColumns(sweep(NestedSweeps::solveTransposed, asRows(x)));
  }

  @Override
  public Matrix solve(Matrix b) {
    Matrix w = sweep(NestedSweeps::solve, asRows(b));
    double[] sizes = normalize(w);
    Matrix x = whitenedToWeights(w);
    double[] allowed =
        Arrays.stream(Blocks.rowMeanSquares(x))
            .map(square -> Math.min(SOLVE_ERROR, threshold / 1e4) * Math.sqrt(square))
            .toArray();
    refine(w, x, allowed, 1e-6);
    Blocks.scaleRows(x, sizes);
    return asColumns(x);
  }

  @Override
  public Matrix multiplyA(Matrix x) {
    return asColumns(product.times(asRows(x), new double[x.columns()]).y());
  }

  /** With the bases that the product has. */
  @Override
  public Matrix multiplyRoughly(Matrix x) {
    double[] allowed = new double[x.columns()];
    Arrays.fill(allowed, Double.POSITIVE_INFINITY);
    return asColumns(product.times(asRows(x), allowed).y());
  }

  @Override
  public Projection project(double[][] siteAxes, Matrix whitened) {
    double[][] products = products(siteAxes, whitened);
    double[] squares = passive(8).squaredNorms(siteAxes);
    double[] deviations = plan.covariance().deviations(siteAxes);
    Arrays.setAll(squares, site -> variance * deviations[site] * deviations[site] * squares[site]);
    return new Projection(squares, products);
  }

  /** They are off by about the threshold, relatively, so far more can be skipped than for sites. */
  @Override
  public double[][] inverseBlocks(int[][] groups) {
    return passive(100).inverseBlocks(groups);
  }

  /**
   * Where the data explain the field almost wholly, the little variance that is left must be right.
   */
  private PassiveSweeps passive(double squaredThresholds) {
    double negligible = squaredThresholds * Math.pow(Math.min(threshold, 1e-4), 2);
    double unexplained = StrictMath.exp(logDeterminant() / order.size());
    double share = Math.min(30 * unexplained, 2 * (1 - plan.errors().noiseShare()));
    // The sweep's variances are off by up to some hundred squared thresholds, and floats' rounding.
    double small = Math.max(1e-4, 5e4 * threshold * threshold);
    double negligibleNear = negligible * Math.pow(Math.min(1, share), 2);
    return new PassiveSweeps(
        ranks, factors, new PassiveSweeps.Cutoffs(negligible, negligibleNear, small));
  }

  /** (L⁻¹ c)ᵀ w stands for cᵀ A⁻¹ L w, which one correction gives far better than L alone. */
  @Override
  public double[][] products(double[][] siteAxes, Matrix whitened) {
    double[][] products = new double[whitened.columns()][];
    double[] deviations = plan.covariance().deviations(siteAxes);
    int batch = RowOrder.batchColumns(order.size() + siteAxes[0].length);
    for (int first = 0; first < products.length; first += batch) {
      Matrix w = asRows(whitened.columnRange(first, Math.min(batch, products.length - first)));
      double[] sizes = normalize(w);
      Matrix x = whitenedToWeights(w);
      double greatest = Arrays.stream(Blocks.rowMeanSquares(x)).max().orElseThrow();
      double[] allowed = new double[sizes.length];
      Arrays.fill(allowed, MEAN_ERROR * threshold / Math.sqrt(Math.max(1, greatest)));
      refine(w, x, allowed, Math.min(1e-3, 10 * threshold));
      double[][] sums = SiteMeans.of(ranks, plan.covariance(), siteAxes, x, allowed);
      for (int c = 0; c < sums.length; c++) {
        double scale = sizes[c] * Math.sqrt(variance);
        double[] sum = sums[c];
        Arrays.setAll(sum, site -> scale * deviations[site] * sum[site]);
        products[first + c] = sum;
      }
    }
    return products;
  }

  @Override
  public Accuracy accuracy() {
    if (accuracy == null) {
      determinantError();
    }
    return Objects.requireNonNull(accuracy);
  }

  @Override
  public LikelihoodError determinantError() {
    if (determinantError == null) {
      likelihoodError(Matrix.zeros(order.size(), 1));
    }
    return Objects.requireNonNull(determinantError);
  }

  /**
   * Measures E on the probes and on w, with one product. With e = E w, the true quadratic form wᵀ
   * (I + E)⁻¹ w is wᵀw - wᵀe + eᵀe, less a term of at most eᵀe δ / (1 - δ).
   */
  @Override
  public LikelihoodError likelihoodError(Matrix whitenedResidual) {
    int n = order.size();
    Matrix w = probesAnd(whitenedResidual);
    Matrix x = whitenedToWeights(w);
    double[] sizes = Blocks.rowMeanSquares(x);
    double inverseDiagonal = Arrays.stream(sizes, 0, PROBES).average().orElseThrow();
    CheckedProduct.Checked y =
        product.times(x, allowedErrors(inverseDiagonal, sizes[PROBES]), PRODUCT_SLACK);
    Matrix e = sweep(NestedSweeps::solve, y.y());
    Blocks.subtract(w, e);
    double[] squares = Blocks.rowMeanSquares(e);
    double distortion = Math.sqrt(n * Arrays.stream(squares, 0, PROBES).average().orElseThrow());
    var determinant =
        new LikelihoodError(
            errors.ofLogDeterminant(distortion) / 2,
            ROUNDING * (n * inverseDiagonal + Math.abs(logDeterminant()) + n));
    determinantError = determinant;
    accuracy =
        new Accuracy(threshold, distortion / Math.sqrt(n), 2 * determinant.total(), distortion);

    double we = IntStream.range(0, n).mapToDouble(p -> w.get(PROBES, p) * e.get(PROBES, p)).sum();
    double ee = n * squares[PROBES];
    double rest = ee * Math.min(distortion, 0.9) / (1 - Math.min(distortion, 0.9));
    double fromProduct = PRODUCT_MARGIN * y.errors()[PROBES] * Math.sqrt(n * sizes[PROBES]);
    return new LikelihoodError(
        determinant.compression() + (rest + fromProduct) / 2,
        determinant.rounding() + ROUNDING * (n * sizes[PROBES] + whitenedResidual.squaredNorm()),
        ee - we);
  }

  @Override
  public double quadraticCorrection(Matrix whitenedResidual) {
    return likelihoodError(whitenedResidual).quadraticCorrection();
  }

  @Override
  public void save(Path file) {
    new NestedFile(factors, variance, accuracy()).save(ranks, file);
  }

  /**
   * What the product may add to the distortion and to the quadratic form. L⁻¹ magnifies its errors
   * by the mean squares of L⁻ᵀ g and of L⁻ᵀ w. A tight factor gets a product to match.
   */
  private double[] allowedErrors(double ofProbes, double ofData) {
    int n = order.size();
    double goal = context.settings().goal();
    double distortion = errors.wantedDistortion(goal);
    double share = Math.min(1, threshold * Math.sqrt(n) / distortion);
    double[] allowed = new double[PROBES + 1];
    Arrays.fill(allowed, share * distortion / 2 / Math.sqrt(n * ofProbes));
    allowed[PROBES] = share * goal / 2 / PRODUCT_MARGIN / Math.sqrt(n * ofData);
    return allowed;
  }

  /** L⁻ᵀ w, for vectors as rows. */
  private Matrix whitenedToWeights(Matrix w) {
    return sweep(
        NestedSweeps::solveTransposed, Blocks.copy(w, Matrix.padded(w.rows(), w.columns())));
  }

  /**
   * Takes x from L⁻ᵀ w to A⁻¹ L w, by iterative refinement.
   *
   * @param allowed the errors of the product
   * @param enough a correction of this share is the last; it leaves about its square
   */
  private void refine(Matrix w, Matrix x, double[] allowed, double enough) {
    double last = Double.POSITIVE_INFINITY;
    for (int step = 0; step < MOST_REFINEMENTS && last > enough; step++) {
      Matrix e = sweep(NestedSweeps::solve, product.times(x, allowed).y());
      Blocks.subtract(w, e);
      double share = Math.sqrt(Arrays.stream(Blocks.rowMeanSquares(e)).max().orElseThrow());
      share = ranks.ofFirst(share);
      if (!(share < last / 2)) {
        break;
      }
      Blocks.subtract(sweep(NestedSweeps::solveTransposed, e), x);
      last = share;
    }
  }

  /** Scales each row to a mean square near 1, exactly, and returns the factors that undo that. */
  private static double[] normalize(Matrix w) {
    double[] sizes = new double[w.rows()];
    for (int p = 0; p < w.columns(); p++) {
      for (int c = 0; c < sizes.length; c++) {
        sizes[c] = Math.max(sizes[c], Math.abs(w.data()[w.index(c, p)]));
      }
    }
    // Squares of the largest entries could overflow, so the scaling takes two steps.
    divideByPowersOfTwo(w, sizes);
    double[] rest = Arrays.stream(Blocks.rowMeanSquares(w)).map(Math::sqrt).toArray();
    divideByPowersOfTwo(w, rest);
    Arrays.setAll(sizes, c -> sizes[c] * rest[c]);
    return sizes;
  }

  private static void divideByPowersOfTwo(Matrix w, double[] sizes) {
    Arrays.setAll(
        sizes,
        c -> sizes[c] > 0 ? Math.scalb(1.0, Math.max(-1000, Math.getExponent(sizes[c]))) : 1);
    Blocks.scaleRows(w, Arrays.stream(sizes).map(size -> 1 / size).toArray());
  }

  /** Random signs, which estimate a Frobenius norm no worse than Gaussian probes do. */
  private Matrix probesAnd(Matrix column) {
    Matrix w = Matrix.padded(PROBES + 1, order.size());
    var random = new SplittableRandom(context.settings().seed());
    for (int p = 0; p < w.columns(); p++) {
      int bits = random.nextInt();
      for (int c = 0; c < PROBES; c++) {
        w.data()[w.index(c, p)] = (bits >> c & 1) * 2 - 1;
      }
      w.set(PROBES, p, column.get(p, 0));
    }
    return w;
  }

  /** Changes x, and returns it. The other ranks of this process work on copies. */
  private Matrix sweep(BiFunction<NestedSweeps, Matrix, List<Superstep>> sweep, Matrix x) {
    List<Matrix> copies =
        factors.stream()
            .map(
                factor ->
                    factor == factors.getFirst()
                        ? x
                        : Blocks.copy(x, Matrix.padded(x.rows(), x.columns())))
            .toList();
    return ranks
        .each(
            rank -> {
              Matrix own = copies.get(rank.localIndex());
              rank.run(sweep.apply(new NestedSweeps(factors.get(rank.localIndex())), own));
              return own;
            })
        .getFirst();
  }

  private static Matrix asRows(Matrix x) {
    int vectors = x.columns();
    int n = x.rows();
    return Matrix.padded(vectors, n).assignTransposed(x);
  }

  private static Matrix asColumns(Matrix x) {
    int vectors = x.rows();
    int n = x.columns();
    return Matrix.zeros(n, vectors).assignTransposed(x);
  }
}
