package dev.tilechol.inputs.api;

import dev.tilechol.inputs.matrix.MaternCorrelation;
import java.util.Locale;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A stationary covariance: variance × correlation(distance / range), plus a nugget on the diagonal.
 * It is immutable. A parameter out of its range gives a {@link BadInputException}.
 *
 * @see Matern#of
 */
public final class Covariance {
  private static final CovarianceMatrixFactory MATRICES =
      ServiceLoader.load(CovarianceMatrixFactory.class, Covariance.class.getClassLoader())
          .findFirst()
          .orElseThrow();

  private final Kernel kernel;
  private final @Nullable DoubleUnaryOperator custom;
  private final double variance;
  private final double range;
  private final double smoothness;
  private final double nugget;
  private final Metric metric;

  private record Metric(double ratio, double angle, double timeScale) {
    static final Metric PLAIN = new Metric(1, 0, 1);
  }

  private Covariance(
      Kernel kernel,
      @Nullable DoubleUnaryOperator custom,
      double variance,
      double range,
      double smoothness,
      double nugget,
      Metric metric) {
    this.kernel = kernel;
    this.custom = custom;
    this.variance = positive("variance", variance);
    this.range = positive("range", range);
    this.smoothness = positive("smoothness", smoothness);
    this.nugget = notNegative("nugget", nugget);
    this.metric = metric;
  }

  /** A built-in kernel with no nugget. The Matérn kernel starts with smoothness 0.5. */
  public static Covariance of(Kernel kernel, double variance, double range) {
    if (kernel == Kernel.CUSTOM) {
      throw BadInputException.inParameter("kernel", "needs its function: use Covariance.custom");
    }
    return new Covariance(kernel, null, variance, range, 0.5, 0, Metric.PLAIN);
  }

  /**
   * Your own kernel, with no nugget.
   *
   * @param correlation maps distance / range to a correlation, and 0 to 1. It must be positive
   *     definite, and is called from many threads at once
   */
  public static Covariance custom(double variance, double range, DoubleUnaryOperator correlation) {
    double atZero = correlation.applyAsDouble(0);
    if (!(Math.abs(atZero - 1) <= 1e-12)) {
      throw BadInputException.inParameter("correlation", "must be 1 at distance 0, not " + atZero);
    }
    return new Covariance(Kernel.CUSTOM, correlation, variance, range, 0.5, 0, Metric.PLAIN);
  }

  /** This covariance with another variance. */
  public Covariance withVariance(double variance) {
    return new Covariance(kernel, custom, variance, range, smoothness, nugget, metric);
  }

  /** This covariance with another range, in the unit of distance. */
  public Covariance withRange(double range) {
    return new Covariance(kernel, custom, variance, range, smoothness, nugget, metric);
  }

  /** This Matérn covariance with another smoothness. */
  public Covariance withSmoothness(double smoothness) {
    if (kernel != Kernel.MATERN) {
      throw BadInputException.inParameter(
          "smoothness", "belongs to the matern kernel; the " + kernelName() + " kernel has none");
    }
    return new Covariance(kernel, custom, variance, range, smoothness, nugget, metric);
  }

  /** This covariance with a nugget: a variance that is added on the diagonal alone. */
  public Covariance withNugget(double nugget) {
    return new Covariance(kernel, custom, variance, range, smoothness, nugget, metric);
  }

  /**
   * This covariance with its range {@code ratio} times longer along the direction that lies {@code
   * angleDegrees} counter-clockwise from the first axis. It then applies only to points in a plane.
   */
  public Covariance withAnisotropy(double ratio, double angleDegrees) {
    if (!Double.isFinite(angleDegrees)) {
      throw BadInputException.inParameter(
          "anisotropy", "needs a finite angle, not " + angleDegrees);
    }
    var stretched = new Metric(positive("anisotropy", ratio), angleDegrees, metric.timeScale());
    return new Covariance(kernel, custom, variance, range, smoothness, nugget, stretched);
  }

  /** This covariance with one unit of time counting as the given distance. The default is 1. */
  public Covariance withTimeScale(double timeScale) {
    var timed = new Metric(metric.ratio(), metric.angle(), notNegative("timeScale", timeScale));
    return new Covariance(kernel, custom, variance, range, smoothness, nugget, timed);
  }

  /** The covariance matrix of one observation at each of the points. */
  public SymmetricMatrix over(Points points) {
    return over(points, new double[points.size()]);
  }

  /** The same, where each observation has a noise variance of its own beside the nugget. */
  public SymmetricMatrix over(Points points, double[] noise) {
    return MATRICES.over(this, points, noise);
  }

  /** The correlation as a function of distance / range. */
  public DoubleUnaryOperator correlation() {
    return switch (kernel) {
      case MATERN -> new MaternCorrelation(smoothness);
      case EXPONENTIAL -> x -> StrictMath.exp(-x);
      case GAUSSIAN -> x -> StrictMath.exp(-x * x / 2);
      case WENDLAND -> x -> x < 1 ? fourthPower(1 - x) * (4 * x + 1) : 0;
      case CUSTOM -> Objects.requireNonNull(custom);
    };
  }

  /** The shape of the correlation. */
  public Kernel kernel() {
    return kernel;
  }

  /** The variance of the field, without the nugget. */
  public double variance() {
    return variance;
  }

  /** What distances are divided by; with anisotropy, across the stated direction. */
  public double range() {
    return range;
  }

  /** The smoothness of a Matérn kernel; 0.5 for the other kernels, which do not use it. */
  public double smoothness() {
    return smoothness;
  }

  /** The variance that each observation has on top of the field's. */
  public double nugget() {
    return nugget;
  }

  /** How many times longer the range is along {@link #anisotropyAngle}; 1 without anisotropy. */
  public double anisotropyRatio() {
    return metric.ratio();
  }

  /** The direction of the anisotropy, in degrees counter-clockwise from the first axis. */
  public double anisotropyAngle() {
    return metric.angle();
  }

  /** The distance that one unit of time counts as. */
  public double timeScale() {
    return metric.timeScale();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Covariance that
        && kernel == that.kernel
        && Objects.equals(custom, that.custom)
        && variance == that.variance
        && range == that.range
        && smoothness == that.smoothness
        && nugget == that.nugget
        && metric.equals(that.metric);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kernel, custom, variance, range, smoothness, nugget, metric);
  }

  @Override
  public String toString() {
    return kernelName()
        + "(variance "
        + variance
        + ", range "
        + range
        + (kernel == Kernel.MATERN ? ", smoothness " + smoothness : "")
        + ", nugget "
        + nugget
        + (metric.ratio() != 1 ? ", anisotropy " + metric.ratio() + " at " + metric.angle() : "")
        + (metric.timeScale() != 1 ? ", time scale " + metric.timeScale() : "")
        + ")";
  }

  private String kernelName() {
    return kernel.name().toLowerCase(Locale.ROOT);
  }

  private static double fourthPower(double x) {
    return (x * x) * (x * x);
  }

  private static double positive(String name, double value) {
    if (!(value > 0 && Double.isFinite(value))) {
      throw BadInputException.inParameter(name, "must be positive and finite, not " + value);
    }
    return value;
  }

  private static double notNegative(String name, double value) {
    if (!(value >= 0 && Double.isFinite(value))) {
      throw BadInputException.inParameter(name, "must be zero or more, and finite, not " + value);
    }
    return Math.abs(value);
  }
}
