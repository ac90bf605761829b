package dev.tilechol.inputs.api;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The columns that a formula names, as it spells them.
 *
 * @param axes those that are the coordinates for maps, trends and folds: its first lonlat, or else
 *     those of its first factor with the most columns. None if it leaves that to the options
 * @param numbers its other columns of numbers or dates
 * @param labels all its columns of labels
 * @param openLabels those among them in which sites may have labels that the data lack
 */
public record FormulaColumns(
    List<String> axes,
    boolean lonLat,
    List<String> numbers,
    List<String> labels,
    List<String> openLabels) {
  /** Those of a kernel. */
  public static final FormulaColumns NONE =
      new FormulaColumns(List.of(), false, List.of(), List.of(), List.of());

  /** The columns of a covariance. */
  public static FormulaColumns of(Covariance covariance) {
    List<CovarianceFactor> factors =
        covariance.terms().stream().flatMap(term -> term.factors().stream()).toList();
    List<List<FormulaColumn>> numeric =
        factors.stream()
            .filter(f -> !f.kind().readsLabels())
            .map(CovarianceFactor::columns)
            .toList();
    Optional<FormulaColumn> globe =
        numeric.stream().flatMap(List::stream).filter(FormulaColumn::lonLat).findFirst();
    List<FormulaColumn> place =
        numeric.contains(List.<FormulaColumn>of())
            ? List.of()
            : globe
                .map(List::of)
                .or(() -> numeric.stream().max(Comparator.comparingInt(List::size)))
                .orElse(List.of());
    List<String> axes = names(place.stream());
    List<String> closed = names(factors, FactorKind::hasValuesByLabel);
    return new FormulaColumns(
        axes,
        place.stream().anyMatch(FormulaColumn::lonLat),
        without(names(factors, kind -> !kind.readsLabels()), axes),
        names(factors, FactorKind::readsLabels),
        without(names(factors, FactorKind::readsLabels), closed));
  }

  /** Those that are not axes. */
  public List<String> further() {
    return Stream.concat(numbers.stream(), labels.stream()).toList();
  }

  private static List<String> names(List<CovarianceFactor> factors, Predicate<FactorKind> wanted) {
    return names(
        factors.stream().filter(f -> wanted.test(f.kind())).flatMap(f -> f.columns().stream()));
  }

  private static List<String> names(Stream<FormulaColumn> columns) {
    return columns.flatMap(column -> column.names().stream()).distinct().toList();
  }

  private static List<String> without(List<String> names, List<String> others) {
    return names.stream().filter(name -> !others.contains(name)).toList();
  }
}
