package dev.tilechol.inputs.matrix;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.radial.Radial;
import dev.tilechol.tlr.radial.WeightedPoints;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/** A correlation that is a function of the distance x alone. */
public final class RadialCorrelation implements Correlation {
  /** The correlation at which an entry starts to matter. */
  private static final double FAINT = 1e-8;

  /** How much smaller an entry may look from the nearest sampled point. */
  private static final double DIMMING = 64;

  /** Keeps a singularity at distance 0 far enough away. */
  private static final double ROUGH_SEPARATION = 0.3;

  private static final double NEVER = Double.POSITIVE_INFINITY;

  private final String name;
  private final Radial radial;
  private final double smoothness;
  private final double separation;
  private final long[] signature;
  private final double samplingRadius;

  private RadialCorrelation(
      String name, Radial radial, double smoothness, double separation, long... signature) {
    this.name = name;
    this.radial = radial;
    this.smoothness = smoothness;
    this.separation = separation;
    this.signature = signature;
    samplingRadius = separation == NEVER ? 0 : distanceAt(FAINT / DIMMING) - distanceAt(FAINT);
  }

  /** exp(-x). */
  public static RadialCorrelation exponential() {
    return new RadialCorrelation("exponential", Radial.exponential(), 0.5, ROUGH_SEPARATION, 1);
  }

  /** exp(-x² / 2). */
  public static RadialCorrelation gaussian() {
    return new RadialCorrelation("gaussian", Radial.gaussian(), Double.POSITIVE_INFINITY, 0, 2);
  }

  /** (1 - x)⁴ (4 x + 1) up to 1, then 0. */
  public static RadialCorrelation wendland() {
    return new RadialCorrelation("wendland", Radial.wendland(), 1.5, NEVER, 3);
  }

  /** 1 - 1.5 x + 0.5 x³ up to 1, then 0. */
  public static RadialCorrelation spherical() {
    return new RadialCorrelation("spherical", Radial.spherical(), 0.5, NEVER, 4);
  }

  /** The Matérn function of this smoothness, which it tabulates now. */
  public static RadialCorrelation matern(double smoothness, DoubleUnaryOperator function) {
    return new RadialCorrelation(
        "matern " + smoothness,
        Radial.tabulated(function),
        smoothness,
        ROUGH_SEPARATION,
        samples(function));
  }

  /** A function that is 1 at distance 0; nothing else is assumed. */
  public static RadialCorrelation custom(DoubleUnaryOperator function) {
    return new RadialCorrelation(
        "custom", Radial.pointwise(function), Double.NaN, NEVER, samples(function));
  }

  /** Without their last bits, in which machines may differ. */
  private static long[] samples(DoubleUnaryOperator function) {
    return DoubleStream.iterate(0x1p-10, x -> x < 100, x -> x * 1.5)
        .mapToLong(x -> (Double.doubleToLongBits(function.applyAsDouble(x)) + (1 << 19)) >> 20)
        .toArray();
  }

  @Override
  public void fill(
      WeightedPoints rows, int firstRow, WeightedPoints columns, int firstColumn, Matrix into) {
    rows.evaluate(radial, firstRow, columns, firstColumn, into);
  }

  @Override
  public void fillPadded(Matrix x, Matrix y, Matrix into, Workspace work) {
    radial.evaluate(x, y, into);
  }

  @Override
  public double bound(double gap) {
    return isCustom() ? Double.POSITIVE_INFINITY : atSquare(gap * gap);
  }

  /** The correlation at the root of a squared distance. */
  double atSquare(double square) {
    double[] value = {square};
    radial.apply(1, value, 0);
    return value[0];
  }

  @Override
  public double separation() {
    return separation;
  }

  @Override
  public double samplingRadius(double gap) {
    return samplingRadius;
  }

  @Override
  public double smoothness() {
    return smoothness;
  }

  @Override
  public boolean isSemidefinite() {
    return !isCustom();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public long[] signature() {
    return signature.clone();
  }

  private boolean isCustom() {
    return Double.isNaN(smoothness);
  }

  private double distanceAt(double correlation) {
    double low = 0;
    double high = 1;
    while (bound(high) > correlation) {
      high *= 2;
    }
    for (int step = 0; step < 20; step++) {
      double middle = (low + high) / 2;
      if (bound(middle) > correlation) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }
}
