package dev.tilechol.inputs.matrix;

import dev.tilechol.tlr.block.Blocks;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.radial.Entrywise;
import dev.tilechol.tlr.radial.WeightedPoints;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A sum of products, scaled so that each point's correlation with itself is 1. */
public final class FormulaCorrelation implements Correlation {
  /**
   * The axes that trees should not cut are multiplied by this, which is exact. They then travel
   * with their points, add nothing to any distance, and part only points that are at one place.
   */
  public static final double CARRIED = 0x1p-200;

  /** A term this small is lost in the rounding of the diagonal. */
  private static final double VANISHED = 1e-17;

  /** Columns of whole groups of vectors have the same bits however a block is cut into ranges. */
  private static final int ROW_MULTIPLE = 32;

  private static final int PIECE_ROWS = 256;
  private static final int PIECE_COLUMNS = 32;
  private static final ThreadLocal<Workspace> SCRATCH = ThreadLocal.withInitial(Workspace::new);

  private final List<ProductTerm> terms;
  private final List<TermDecay> decays;
  private final int cutAxes;
  private final int deviationAxis;

  /**
   * A sum whose terms' shares add up to 1.
   *
   * @param cutAxes the number of axes before the carried ones
   * @param deviationAxis the carried one that holds 1 / {@link #deviation}; -1 if that is 1
   */
  public FormulaCorrelation(List<ProductTerm> terms, int cutAxes, int deviationAxis) {
    this.terms = List.copyOf(terms);
    this.cutAxes = cutAxes;
    this.deviationAxis = deviationAxis;
    decays = terms.stream().map(term -> new TermDecay(term, weight(term), cutAxes)).toList();
  }

  List<ProductTerm> terms() {
    return terms;
  }

  /** The greatest part of any point's variance that a term can be. */
  public double weight(ProductTerm term) {
    return deviationAxis < 0 ? term.share() : 1;
  }

  /** The greatest sum, across a gap, of the terms that fall with distance as one kernel does. */
  public double radialBound(double gap) {
    double sum = 0;
    for (TermDecay decay : decays) {
      sum += decay.isRadial() ? decay.bound(gap) : 0;
    }
    return sum;
  }

  /** The terms that do not fall with distance as one kernel does. */
  public List<ProductTerm> otherTerms() {
    return IntStream.range(0, terms.size())
        .filter(t -> !decays.get(t).isRadial())
        .mapToObj(terms::get)
        .toList();
  }

  @Override
  public boolean isLocal() {
    return decays.stream().allMatch(TermDecay::isRadialByLabel);
  }

  int cutAxes() {
    return cutAxes;
  }

  int deviationAxis() {
    return deviationAxis;
  }

  /** The sum of the terms for two points: their correlation, times their deviations. */
  public double sumAt(double[][] points, int i, int j) {
    double sum = 0;
    for (ProductTerm term : terms) {
      sum += term.at(points, i, j);
    }
    return sum;
  }

  @Override
  public void fill(
      WeightedPoints rows, int firstRow, WeightedPoints columns, int firstColumn, Matrix into) {
    Workspace work = SCRATCH.get();
    long mark = work.mark();
    for (int i = 0; i < into.rows(); i += PIECE_ROWS) {
      int height = Math.min(PIECE_ROWS, into.rows() - i);
      int padded = Math.ceilDiv(height, ROW_MULTIPLE) * ROW_MULTIPLE;
      for (int j = 0; j < into.columns(); j += PIECE_COLUMNS) {
        int width = Math.min(PIECE_COLUMNS, into.columns() - j);
        Matrix x = rows.copy(firstRow + i, height, work.padded(padded, rows.dimensions()));
        Matrix y = columns.copy(firstColumn + j, width, work.padded(width, rows.dimensions()));
        Matrix values = work.padded(padded, width);
        fillPadded(x, y, values, work);
        Matrix piece = into.block(i, j, height, width).assign(values.rowRange(0, height));
        rows.weigh(firstRow + i, columns, firstColumn + j, piece);
        work.release(mark);
      }
    }
  }

  @Override
  public void fillPadded(Matrix x, Matrix y, Matrix into, Workspace work) {
    if (into.rows() == 0) {
      return;
    }
    Blocks.clear(into);
    for (ProductTerm term : terms) {
      term.addTo(x, y, into, work);
    }
    for (int j = 0; deviationAxis >= 0 && j < into.columns(); j++) {
      double factor = y.get(j, deviationAxis) / (CARRIED * CARRIED);
      Entrywise.multiplyColumn(factor, x, deviationAxis, into, j);
    }
  }

  @Override
  public double deviation(IntToDoubleFunction coordinates) {
    return deviationAxis < 0 ? 1 : CARRIED / coordinates.applyAsDouble(deviationAxis);
  }

  @Override
  public double bound(double gap) {
    double sum = 0;
    for (TermDecay decay : decays) {
      sum += decay.bound(gap);
    }
    // A custom kernel's bound is infinite, and another factor's may be zero.
    return Double.isNaN(sum) ? Double.POSITIVE_INFINITY : sum;
  }

  @Override
  public double separation() {
    return separation(0);
  }

  @Override
  public double separation(double gap) {
    return alive(gap).mapToDouble(TermDecay::separation).max().orElse(0);
  }

  @Override
  public double samplingRadius(double gap) {
    return alive(gap).mapToDouble(TermDecay::samplingRadius).min().orElse(0);
  }

  /**
   * Errors are estimated with more care for smooth fields. So this is that of its smoothest factor,
   * and infinite unless it {@link #isLocal}.
   */
  @Override
  public double smoothness() {
    return isLocal()
        ? shapes().mapToDouble(Correlation::smoothness).max().orElseThrow()
        : Double.POSITIVE_INFINITY;
  }

  @Override
  public boolean hasEdge() {
    return shapes().anyMatch(Correlation::hasEdge);
  }

  @Override
  public boolean isSemidefinite() {
    return shapes().allMatch(Correlation::isSemidefinite);
  }

  @Override
  public String name() {
    return CorrelationText.of(this);
  }

  @Override
  public long[] signature() {
    return LongStream.concat(
            name().chars().asLongStream(),
            shapes().flatMapToLong(shape -> Arrays.stream(shape.signature())))
        .toArray();
  }

  private Stream<TermDecay> alive(double gap) {
    return decays.stream().filter(decay -> !(decay.bound(gap) < VANISHED));
  }

  /** Those of all factors but groups. */
  private Stream<RadialCorrelation> shapes() {
    return terms.stream()
        .flatMap(term -> term.factors().stream())
        .filter(factor -> !factor.isGroup())
        .map(RadialFactor::shape);
  }
}
