package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.solver.api.Mean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;

/**
 * The columns X of a sample's trend. All arithmetic is on centred and scaled columns, since map
 * coordinates such as 5,400,000 ± 100 are all but parallel to the intercept.
 */
public final class Trend {
  /** A column with less than this share of its norm outside the others' span is collinear. */
  private static final double COLLINEAR = 1e-8;

  /** A column whose spread is less than this share of its mean differs only by rounding. */
  private static final double ROUNDING = 1e-14;

  /** X is dense, and its QR factorization takes n p² steps. */
  private static final int MOST_LABELS = 1000;

  private final Sample sample;
  private final Map<String, SortedSet<String>> levels = new HashMap<>();
  private final List<String> names = new ArrayList<>();
  private final double[] centres;
  private final double[] scales;
  private final double offset;
  private final double[] leftover;

  /** The trend of the sample, whose columns must be independent. */
  public Trend(Sample sample) {
    this.sample = sample;
    nameColumns();
    List<double[]> given = givenColumns(sample.design());
    centres = new double[given.size()];
    scales = new double[given.size()];
    ColumnQr basis = new ColumnQr();
    for (int j = 0; j < given.size(); j++) {
      centres[j] = j == 0 ? 0 : Vectors.mean(given.get(j));
      scales[j] = j == 0 ? 1 : Vectors.spread(given.get(j));
      if (scales[j] <= ROUNDING * Math.abs(centres[j])) {
        throw BadInputException.of(
            "the trend column \""
                + names.get(j)
                + "\" is constant, so it is collinear with the intercept. Leave it out");
      }
      double[] column = Vectors.standardized(given.get(j), centres[j], scales[j]);
      double[] weights = basis.solve(basis.remove(column.clone()));
      if (!(basis.add(column) > COLLINEAR)) {
        throw collinear(j, weights);
      }
    }
    offset =
        sample.mean() instanceof Mean.Known(double mean) ? mean : Vectors.mean(sample.values());
    leftover = response();
    basis.remove(leftover);
  }

  /** The sample whose trend this is. */
  public Sample sample() {
    return sample;
  }

  /** The number of columns, which is 0 when the mean is known. */
  public int size() {
    return names.size();
  }

  /** What ordinary least squares leaves of the values. The caller must not change it. */
  public double[] leftover() {
    return leftover;
  }

  /** Whether every label at the site occurs in the sample. */
  boolean knowsLabels(Design sites, int site) {
    return levels.entrySet().stream()
        .allMatch(
            known ->
                known
                    .getValue()
                    .contains(sites.term(known.getKey(), Term.Labels.class).labels().get(site)));
  }

  String name(int column) {
    return names.get(column);
  }

  /** The known mean, or else the average of the values, which the intercept gets back. */
  double offset() {
    return offset;
  }

  /** The values less {@link #offset}. */
  double[] response() {
    return Vectors.standardized(sample.values(), offset, 1);
  }

  /** The centred and scaled columns at any sites. */
  double[][] columns(Design sites) {
    List<double[]> given = givenColumns(sites);
    double[][] columns = new double[size()][];
    Arrays.setAll(columns, j -> Vectors.standardized(given.get(j), centres[j], scales[j]));
    return columns;
  }

  /** The weights that turn the scaled columns' coefficients into that of one given column. */
  double[] unscaling(int column) {
    double[] weights = new double[size()];
    if (column == 0) {
      Arrays.setAll(weights, j -> -centres[j] / scales[j]);
    }
    weights[column] = 1 / scales[column];
    return weights;
  }

  /** How much greater log det XᵀA⁻¹X is for the given columns than for the scaled ones. */
  double logGramExcess() {
    double sum = 0;
    for (double scale : scales) {
      sum += 2 * StrictMath.log(scale);
    }
    return sum;
  }

  private void nameColumns() {
    Design design = sample.design();
    if (sample.mean() instanceof Mean.Known) {
      if (!design.terms().isEmpty()) {
        throw BadInputException.inParameter("mean", "is a known number, which takes no covariates");
      }
      return;
    }
    names.add("intercept");
    if (sample.mean() instanceof Mean.Linear(List<String> axisNames)) {
      int axes = design.points().isLonLat() ? 3 : design.points().dimensions();
      if (!axisNames.isEmpty() && axisNames.size() != axes) {
        throw BadInputException.inParameter("mean", "needs " + axes + " axis names or none");
      }
      for (int axis = 0; axis < axes; axis++) {
        names.add(axisNames.isEmpty() ? "axis_" + (axis + 1) : axisNames.get(axis));
      }
    }
    for (Term term : design.terms()) {
      switch (term) {
        case Term.Numbers(String name, _) -> names.add(name);
        case Term.Labels(String name, List<String> labels) -> nameLevels(name, labels);
      }
    }
    if (size() > sample.size()) {
      throw BadInputException.of(
          "the trend has "
              + size()
              + " columns, which "
              + sample.size()
              + " observations cannot determine. Use fewer covariates");
    }
  }

  private void nameLevels(String name, List<String> labels) {
    SortedSet<String> distinct = new TreeSet<>(labels);
    if (distinct.size() > MOST_LABELS) {
      throw new LimitException(
          LimitException.Resource.INPUT_SIZE,
          distinct.size(),
          MOST_LABELS,
          "covariate \""
              + name
              + "\" has "
              + distinct.size()
              + " categories; the limit is "
              + MOST_LABELS
              + ". Merge some, or leave it out");
    }
    levels.put(name, distinct);
    distinct.stream().skip(1).forEach(label -> names.add(name + "=" + label));
  }

  private List<double[]> givenColumns(Design sites) {
    List<double[]> columns = new ArrayList<>();
    if (names.isEmpty()) {
      return columns;
    }
    double[] ones = new double[sites.size()];
    Arrays.fill(ones, 1);
    columns.add(ones);
    if (sample.mean() instanceof Mean.Linear) {
      columns.addAll(Arrays.asList(Embedding.cartesian(sites.points())));
    }
    for (Term term : sample.design().terms()) {
      switch (term) {
        case Term.Numbers(String name, _) ->
            columns.add(sites.term(name, Term.Numbers.class).values());
        case Term.Labels(String name, _) ->
            columns.addAll(indicators(sites.term(name, Term.Labels.class)));
      }
    }
    return columns;
  }

  private List<double[]> indicators(Term.Labels term) {
    List<String> known = List.copyOf(Objects.requireNonNull(levels.get(term.name())));
    double[][] columns = new double[known.size()][term.labels().size()];
    for (int i = 0; i < term.labels().size(); i++) {
      String label = term.labels().get(i);
      int level = Collections.binarySearch(known, label);
      if (level < 0) {
        throw BadInputException.of(
            "covariate \""
                + term.name()
                + "\" is \""
                + label
                + "\" at site "
                + i
                + ", but at no observation");
      }
      columns[level][i] = 1;
    }
    return Arrays.asList(columns).subList(1, columns.length);
  }

  private BadInputException collinear(int column, double[] weights) {
    StringJoiner others = new StringJoiner("\", \"", "\"", "\"");
    for (int j = 1; j < column; j++) {
      if (Math.abs(weights[j]) > 100 * COLLINEAR) {
        others.add(names.get(j));
      }
    }
    return BadInputException.of(
        "the trend column \""
            + names.get(column)
            + "\" is collinear with "
            + others
            + ". Leave one of them out");
  }
}
