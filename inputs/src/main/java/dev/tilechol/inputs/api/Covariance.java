package dev.tilechol.inputs.api;

import static dev.tilechol.inputs.api.ParameterKind.ANISOTROPY_ANGLE;
import static dev.tilechol.inputs.api.ParameterKind.ANISOTROPY_RATIO;
import static dev.tilechol.inputs.api.ParameterKind.NUGGET;
import static dev.tilechol.inputs.api.ParameterKind.RANGE;
import static dev.tilechol.inputs.api.ParameterKind.SMOOTHNESS;
import static dev.tilechol.inputs.api.ParameterKind.TIME_SCALE;
import static dev.tilechol.inputs.api.ParameterKind.VARIANCE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A covariance: a sum of products of factors, plus a nugget on the diagonal. It is immutable. A
 * parameter out of its range gives a {@link BadInputException}.
 *
 * <p>The simplest is {@linkplain #isOneKernel one kernel}: variance × correlation(distance /
 * range). The methods that get or set its kernel, range, smoothness, anisotropy or time scale, or
 * set its variance, throw {@link IllegalStateException} for any other. Use {@link #parameters} and
 * {@link #with} there.
 *
 * @see Matern#of
 * @see #parse
 */
public final class Covariance {
  static final int MOST_TERMS = 16;
  static final String TOO_MANY_TERMS = "a formula has at most " + MOST_TERMS + " terms";

  private static final CovarianceMatrixFactory MATRICES =
      ServiceLoader.load(CovarianceMatrixFactory.class, Covariance.class.getClassLoader())
          .findFirst()
          .orElseThrow();

  private final List<CovarianceTerm> terms;
  private final double nugget;

  Covariance(List<CovarianceTerm> terms, double nugget) {
    if (terms.size() > MOST_TERMS) {
      throw BadInputException.of(TOO_MANY_TERMS);
    }
    if (terms.stream().allMatch(CovarianceTerm::isWhite)) {
      throw BadInputException.of("white is noise alone: a formula needs a term for the field too");
    }
    this.terms = List.copyOf(terms);
    this.nugget = checked(NUGGET, "nugget", nugget).getFirst();
  }

  /** A built-in kernel with no nugget. The Matérn kernel starts with smoothness 0.5. */
  public static Covariance of(Kernel kernel, double variance, double range) {
    if (kernel == Kernel.CUSTOM) {
      throw BadInputException.inParameter("kernel", "needs its function: use Covariance.custom");
    }
    Covariance plain = ofKernel(FactorKind.valueOf(kernel.name()), variance, range, null);
    return kernel == Kernel.MATERN ? plain.withSmoothness(0.5) : plain;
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
    return ofKernel(FactorKind.CUSTOM, variance, range, correlation);
  }

  /**
   * The covariance of a formula over the {@linkplain Points#named columns} of points, with no
   * nugget, such as {@code exponential(x,y; variance=3, range=400) * exponential(day; range=2) +
   * group(station; variance=1)}. Values may be left out for a fit to find.
   *
   * @throws BadInputException which points at the place, if the formula is wrong
   */
  public static Covariance parse(String formula) {
    return FormulaParser.parse(formula);
  }

  /** The sum of two covariances, whose nuggets add too. */
  public Covariance plus(Covariance other) {
    return new Covariance(
        Stream.concat(terms.stream(), other.terms.stream()).toList(), nugget + other.nugget);
  }

  /** The product of two covariances with no nugget, multiplied out. Their variances multiply. */
  public Covariance times(Covariance other) {
    if (nugget != 0 || other.nugget != 0) {
      throw BadInputException.inParameter("nugget", "must be added after multiplying");
    }
    return new Covariance(
        terms.stream().flatMap(term -> other.terms.stream().map(term::times)).toList(), 0);
  }

  /** The products that are summed. */
  public List<CovarianceTerm> terms() {
    return terms;
  }

  /** The text from which {@link #parse} makes this covariance again, but for its nugget. */
  public String formula() {
    return formula(FormulaPrinter::exact);
  }

  /** The same with numbers as the function writes them. */
  public String formula(DoubleFunction<String> numbers) {
    return FormulaPrinter.print(terms, numbers);
  }

  /** All its numbers, in the order of the formula, and then the nugget. */
  public List<CovarianceParameter> parameters() {
    List<CovarianceParameter> all = ParameterList.of(terms);
    all.add(new CovarianceParameter(NUGGET.key(), NUGGET, -1, -1, 0, nugget));
    return List.copyOf(all);
  }

  /** This covariance with a value for each of its {@link #parameters}. NaN leaves one out. */
  public Covariance withValues(double[] values) {
    int count = parameters().size();
    if (values.length != count) {
      throw BadInputException.inParameter("values", "must be " + count + ", not " + values.length);
    }
    return new Covariance(
        ParameterList.fill(terms, Arrays.stream(values).iterator()), values[count - 1]);
  }

  /**
   * This covariance with another value of all parameters {@linkplain #parameters(String) named}.
   */
  public Covariance with(String name, double value) {
    List<CovarianceParameter> named = parameters(name);
    return withValues(
        parameters().stream().mapToDouble(p -> named.contains(p) ? value : p.value()).toArray());
  }

  /**
   * The parameters that a name such as {@code range} or {@code 2.range} means.
   *
   * @throws BadInputException if there are none
   */
  public List<CovarianceParameter> parameters(String name) {
    List<CovarianceParameter> named = parameters().stream().filter(p -> p.isNamed(name)).toList();
    if (named.isEmpty()) {
      throw BadInputException.of(
          "the covariance has no parameter " + name + ". It has " + names(parameters().stream()));
    }
    return named;
  }

  /**
   * This covariance with the lists of {@code coregion} and {@code white} tied to the labels of
   * these points, in {@linkplain Points#sortedLabels sorted} order. Lists that are tied already
   * stay so.
   */
  public Covariance withLabelsOf(Points points) {
    List<CovarianceTerm> tied = new ArrayList<>();
    for (CovarianceTerm term : terms) {
      tied.add(new CovarianceTerm(term.factors().stream().map(f -> tie(f, points)).toList()));
    }
    return new Covariance(tied, nugget);
  }

  private static CovarianceFactor tie(CovarianceFactor factor, Points points) {
    if (!factor.kind().hasValuesByLabel() || !factor.labels().isEmpty()) {
      return factor;
    }
    List<String> labels = points.sortedLabels(factor.columns().getFirst().names().getFirst());
    try {
      return factor.withLabels(labels);
    } catch (BadInputException e) {
      throw BadInputException.inParameter(
          "covariance", "does not suit the data in " + factor + ": " + e.getMessage());
    }
  }

  /**
   * This covariance as it is evaluated, in which a smoothness that was left out is 0.5.
   *
   * @throws BadInputException if another value is left out
   */
  public Covariance complete() {
    List<CovarianceParameter> all = parameters();
    String open =
        names(all.stream().filter(p -> Double.isNaN(p.value()) && p.kind() != SMOOTHNESS));
    if (!open.isEmpty()) {
      throw BadInputException.inParameter(
          "covariance", "has no value for " + open + ". Only a fit can do without");
    }
    return withValues(
        all.stream().mapToDouble(p -> Double.isNaN(p.value()) ? 0.5 : p.value()).toArray());
  }

  /** This covariance without its nugget and its terms of {@code white}. */
  public Covariance field() {
    return new Covariance(terms.stream().filter(term -> !term.isWhite()).toList(), 0);
  }

  /** Whether it is one kernel with one range, as {@link #of} makes them. */
  public boolean isOneKernel() {
    List<CovarianceFactor> factors = terms.getFirst().factors();
    return terms.size() == 1 && factors.size() == 1 && factors.getFirst().values(RANGE).size() == 1;
  }

  /** This covariance with another variance. */
  public Covariance withVariance(double variance) {
    return changed(Map.of(VARIANCE, checked(VARIANCE, "variance", variance)));
  }

  /** This covariance with another range, in the unit of distance. */
  public Covariance withRange(double range) {
    return changed(Map.of(RANGE, checked(RANGE, "range", range)));
  }

  /** This Matérn covariance with another smoothness. */
  public Covariance withSmoothness(double smoothness) {
    if (kernel() != Kernel.MATERN) {
      throw BadInputException.inParameter(
          "smoothness",
          "belongs to the matern kernel; the " + only().kind().key() + " kernel has none");
    }
    return changed(Map.of(SMOOTHNESS, checked(SMOOTHNESS, "smoothness", smoothness)));
  }

  /** This covariance with a nugget: a variance that is added on the diagonal alone. */
  public Covariance withNugget(double nugget) {
    return new Covariance(terms, nugget);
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
    boolean none = ratio == 1 && angleDegrees == 0;
    return changed(
        Map.of(
            ANISOTROPY_RATIO,
            none ? List.of() : checked(ANISOTROPY_RATIO, "anisotropy", ratio),
            ANISOTROPY_ANGLE,
            none ? List.of() : List.of(angleDegrees)));
  }

  /** This covariance with one unit of time counting as the given distance. The default is 1. */
  public Covariance withTimeScale(double timeScale) {
    return changed(
        Map.of(
            TIME_SCALE, timeScale == 1 ? List.of() : checked(TIME_SCALE, "timeScale", timeScale)));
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
    return only().correlation();
  }

  /** The shape of the correlation. */
  public Kernel kernel() {
    return Kernel.valueOf(only().kind().name());
  }

  /** The variance of the field, without the nugget. Where labels differ, the greatest counts. */
  public double variance() {
    return field().terms.stream().mapToDouble(CovarianceTerm::variance).sum();
  }

  /** What distances are divided by; with anisotropy, across the stated direction. */
  public double range() {
    return only().values(RANGE).getFirst();
  }

  /** The smoothness of a Matérn kernel; 0.5 for the other kernels, which do not use it. */
  public double smoothness() {
    return only().smoothness();
  }

  /** The variance that each observation has on top of the field's. */
  public double nugget() {
    return nugget;
  }

  /** How many times longer the range is along {@link #anisotropyAngle}; 1 without anisotropy. */
  public double anisotropyRatio() {
    return only().valueOr(ANISOTROPY_RATIO, 1);
  }

  /** The direction of the anisotropy, in degrees counter-clockwise from the first axis. */
  public double anisotropyAngle() {
    return only().valueOr(ANISOTROPY_ANGLE, 0);
  }

  /** The distance that one unit of time counts as. */
  public double timeScale() {
    return only().valueOr(TIME_SCALE, 1);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Covariance that && terms.equals(that.terms) && nugget == that.nugget;
  }

  @Override
  public int hashCode() {
    return Objects.hash(terms, nugget);
  }

  /** The journal of a fit holds this text. */
  @Override
  public String toString() {
    if (!isOneKernel() || !only().columns().isEmpty()) {
      return formula() + ", nugget " + nugget;
    }
    return (only().kind().key() + "(variance " + variance() + ", range " + range())
        + (kernel() == Kernel.MATERN ? ", smoothness " + smoothness() : "")
        + (", nugget " + nugget)
        + (anisotropyRatio() != 1
            ? ", anisotropy " + anisotropyRatio() + " at " + anisotropyAngle()
            : "")
        + (timeScale() != 1 ? ", time scale " + timeScale() : "")
        + ")";
  }

  private static Covariance ofKernel(
      FactorKind kind, double variance, double range, @Nullable DoubleUnaryOperator custom) {
    List<Double> variances = checked(VARIANCE, "variance", variance);
    var values = Map.of(VARIANCE, variances, RANGE, checked(RANGE, "range", range));
    var factor = new CovarianceFactor(kind, List.of(), List.of(), values, custom);
    return new Covariance(List.of(new CovarianceTerm(List.of(factor))), 0);
  }

  private CovarianceFactor only() {
    if (!isOneKernel()) {
      throw new IllegalStateException(formula() + " is not one kernel with one range");
    }
    return terms.getFirst().factors().getFirst();
  }

  private Covariance changed(Map<ParameterKind, List<Double>> changes) {
    return new Covariance(List.of(new CovarianceTerm(List.of(only().with(changes)))), nugget);
  }

  private static List<Double> checked(ParameterKind key, String name, double value) {
    return List.of(ParameterKind.check(key.domain(), name, value));
  }

  private static String names(Stream<CovarianceParameter> parameters) {
    return parameters.map(CovarianceParameter::name).collect(Collectors.joining(", "));
  }
}
