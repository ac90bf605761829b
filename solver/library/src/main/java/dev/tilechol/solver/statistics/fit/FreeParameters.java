package dev.tilechol.solver.statistics.fit;

import static dev.tilechol.inputs.api.ParameterKind.NUGGET;
import static dev.tilechol.inputs.api.ParameterKind.SMOOTHNESS;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.CovarianceFactor;
import dev.tilechol.inputs.api.CovarianceParameter;
import dev.tilechol.inputs.api.CovarianceTerm;
import dev.tilechol.inputs.api.ParameterKind;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.api.FitOptions;
import java.util.ArrayList;
import java.util.List;

/** The parameters of a fit's covariance, with the values that were given, and which are sought. */
final class FreeParameters {
  private final Covariance start;
  private final List<CovarianceParameter> all;
  private final List<CovarianceParameter> free;

  FreeParameters(FitOptions options, Points points) {
    start = options.start().withLabelsOf(points);
    all = start.parameters();
    var sought = new ArrayList<>(options.estimated(points));
    if (start.terms().stream().anyMatch(term -> hasNuggetForEachLabel(term, sought))) {
      sought.removeIf(p -> p.kind() == NUGGET);
    }
    free = List.copyOf(sought);
    for (CovarianceParameter p : all) {
      if (!isFree(p) && Double.isNaN(p.value()) && p.kind() != SMOOTHNESS) {
        throw BadInputException.inParameter(
            "covariance", "has no value for " + p.name() + ", which is to stay fixed");
      }
    }
    // This refuses columns that the points lack.
    var _ =
        start
            .withValues(all.stream().mapToDouble(FreeParameters::anyValue).toArray())
            .over(points.select(new int[] {0}));
  }

  /** Then a common nugget would add nothing, and the data could not tell it from the others. */
  private boolean hasNuggetForEachLabel(CovarianceTerm term, List<CovarianceParameter> sought) {
    int index = start.terms().indexOf(term);
    return term.isWhite() && all.stream().filter(p -> p.term() == index).allMatch(sought::contains);
  }

  private static double anyValue(CovarianceParameter p) {
    return p.kind() == ParameterKind.CORRELATION ? 0 : Double.isNaN(p.value()) ? 1 : p.value();
  }

  /** As it was given, and tied to the data's labels. */
  Covariance start() {
    return start;
  }

  List<CovarianceParameter> all() {
    return all;
  }

  List<CovarianceParameter> free() {
    return free;
  }

  List<CovarianceParameter> free(ParameterKind kind) {
    return free.stream().filter(p -> p.kind() == kind).toList();
  }

  boolean isFree(CovarianceParameter p) {
    return free.contains(p);
  }

  /** Its place in an array of the values of {@link #all}. */
  int index(CovarianceParameter p) {
    return all.indexOf(p);
  }

  /** The given values, with NaN for those left out; but a smoothness is then 0.5. */
  double[] givenValues() {
    return all.stream()
        .mapToDouble(p -> p.kind() == SMOOTHNESS ? factor(p).smoothness() : p.value())
        .toArray();
  }

  /** The parameters of one kind in the same factor as another. */
  List<CovarianceParameter> beside(CovarianceParameter other, ParameterKind kind) {
    return all.stream()
        .filter(p -> p.term() == other.term() && p.factor() == other.factor() && p.kind() == kind)
        .toList();
  }

  CovarianceFactor factor(CovarianceParameter p) {
    return factor(start, p);
  }

  /** A parameter's factor in another covariance of the same form. */
  static CovarianceFactor factor(Covariance covariance, CovarianceParameter p) {
    return covariance.terms().get(p.term()).factors().get(p.factor());
  }

  /** Whether it is the nugget, or belongs to a term of {@code white}. */
  boolean isNoise(CovarianceParameter p) {
    return p.kind() == NUGGET || start.terms().get(p.term()).isWhite();
  }

  /** The power of a factor on the whole covariance that a parameter is multiplied by. */
  static double degree(CovarianceParameter p) {
    return switch (p.kind()) {
      case VARIANCE, NUGGET -> 1;
      case SD -> 0.5;
      default -> 0;
    };
  }
}
