package dev.tilechol.inputs.api;

import static dev.tilechol.inputs.api.ParameterKind.SD;
import static dev.tilechol.inputs.api.ParameterKind.VARIANCE;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A product of factors. It has one variance, which its first factor holds, unless {@code coregion}
 * or {@code white} gives one for each label.
 */
public record CovarianceTerm(List<CovarianceFactor> factors) {
  static final int MOST_FACTORS = 8;

  /** Moves the variance to the first factor. */
  public CovarianceTerm {
    if (factors.isEmpty() || factors.size() > MOST_FACTORS) {
      throw BadInputException.of("a product has from 1 to " + MOST_FACTORS + " factors");
    }
    List<Double> variances = factors.stream().flatMap(CovarianceTerm::ownVariance).toList();
    long byLabel = factors.stream().filter(factor -> factor.kind().hasValuesByLabel()).count();
    if (variances.size() + byLabel > 1) {
      throw BadInputException.of(
          byLabel == 0
              ? "a product has one variance: write it in only one of its factors"
              : "a product has one variance, and coregion or white already gives it");
    }
    List<CovarianceFactor> moved = withoutVariance(factors);
    if (byLabel == 0) {
      List<Double> variance = variances.isEmpty() ? List.of(Double.NaN) : variances;
      moved.set(0, moved.getFirst().with(Map.of(VARIANCE, variance)));
    }
    factors = List.copyOf(moved);
  }

  /** The factor that gives it a variance for each label, if one does. */
  public Optional<CovarianceFactor> byLabel() {
    return factors.stream().filter(factor -> factor.kind().hasValuesByLabel()).findFirst();
  }

  /** Whether it is a nugget for each label, and so no part of the field. */
  public boolean isWhite() {
    return byLabel().filter(factor -> factor.kind() == FactorKind.WHITE).isPresent();
  }

  /** Its variance, or the greatest of its labels'; NaN if that is left out. */
  public double variance() {
    CovarianceFactor holder = byLabel().orElse(factors.getFirst());
    return Stream.concat(
            holder.values(VARIANCE).stream(), holder.values(SD).stream().map(sd -> sd * sd))
        .reduce(Math::max)
        .orElse(Double.NaN);
  }

  /** The product, in which a variance that is left out gives way to one that is given. */
  CovarianceTerm times(CovarianceTerm other) {
    List<CovarianceFactor> all = Stream.concat(factors.stream(), other.factors.stream()).toList();
    var plain = new CovarianceTerm(withoutVariance(all));
    Optional<Double> given =
        all.stream().flatMap(CovarianceTerm::ownVariance).reduce((a, b) -> a * b);
    if (given.isEmpty()) {
      return plain;
    }
    double variance = given.get();
    List<CovarianceFactor> scaled = new ArrayList<>(plain.factors);
    CovarianceFactor holder = plain.byLabel().orElse(scaled.getFirst());
    ParameterKind key = holder.kind() == FactorKind.COREGION ? SD : VARIANCE;
    double by = key == SD ? Math.sqrt(variance) : variance;
    List<Double> values =
        plain.byLabel().isEmpty()
            ? List.of(variance)
            : holder.values(key).stream().map(value -> by * value).toList();
    scaled.set(scaled.indexOf(holder), holder.with(Map.of(key, values)));
    return new CovarianceTerm(scaled);
  }

  private static Stream<Double> ownVariance(CovarianceFactor factor) {
    return factor.kind().hasValuesByLabel()
        ? Stream.empty()
        : factor.values(VARIANCE).stream().filter(value -> !value.isNaN());
  }

  private static List<CovarianceFactor> withoutVariance(List<CovarianceFactor> factors) {
    return factors.stream()
        .map(f -> f.kind().hasValuesByLabel() ? f : f.with(Map.of(VARIANCE, List.of())))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** As a formula writes it. */
  @Override
  public String toString() {
    return FormulaPrinter.print(List.of(this), FormulaPrinter::exact);
  }
}
