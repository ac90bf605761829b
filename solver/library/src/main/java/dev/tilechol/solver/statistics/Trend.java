package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Sites;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;

/** The columns X of a trend that a sample can determine, and the values less their offset. */
public final class Trend {
  /** A column with less than this share of its norm outside the others' span is collinear. */
  private static final double COLLINEAR = 1e-8;

  /** The rounding of a leverage, which is a sum over all the rows. */
  private static final double SPANNED = 1e-10;

  private final ObservedSample sample;
  private final TrendColumns all;
  private final BitSet kept = new BitSet();
  private final List<DependentColumn> dependent = new ArrayList<>();
  private final double offset;
  private final double[] leftover;

  /** A column that is, on the sample, this combination of the kept columns before it. */
  @SuppressWarnings("ArrayRecordComponent")
  private record DependentColumn(int index, double[] weights) {}

  /** The trend of the sample, whose columns must be independent. */
  public Trend(ObservedSample sample) {
    this(sample, new TrendColumns(sample));
    if (!dependent.isEmpty()) {
      throw collinear(dependent.getFirst());
    }
  }

  private Trend(ObservedSample sample, TrendColumns all) {
    WorkingMemory.forTrend(sample.size(), all.size()).require();
    this.sample = sample;
    this.all = all;
    ColumnQr basis = new ColumnQr();
    List<IntToDoubleFunction> columns = all.at(sample.sites());
    for (int j = 0; j < columns.size(); j++) {
      double[] column = Vectors.of(columns.get(j), sample.size());
      double[] rest = column.clone();
      double[] weights = basis.solve(basis.remove(rest));
      if (Vectors.dot(rest, rest) > COLLINEAR * COLLINEAR * Vectors.dot(column, column)) {
        basis.add(column);
        kept.set(j);
      } else {
        dependent.add(new DependentColumn(j, weights));
      }
    }
    offset =
        sample.mean() instanceof Mean.Known(double mean) ? mean : Vectors.mean(sample.values());
    leftover = Vectors.standardized(sample.values(), offset, 1);
    basis.remove(leftover);
  }

  /** This trend on some of its rows, without the columns that those cannot determine. */
  public Trend on(int[] rows) {
    return new Trend(sample.select(rows), all);
  }

  /** The sample whose trend this is. */
  public ObservedSample sample() {
    return sample;
  }

  /** All the columns, with any that {@link #on} left out. */
  public TrendColumns allColumns() {
    return all;
  }

  /** The number of columns, which is 0 when the mean is known. */
  public int size() {
    return kept.cardinality();
  }

  /** What ordinary least squares leaves of the values. The caller must not change it. */
  public double[] leftover() {
    return leftover;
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
  List<IntToDoubleFunction> columns(Sites sites) {
    return kept.stream().mapToObj(all.at(sites)::get).toList();
  }

  /** Adds X β to a vector with an entry for each site. */
  static void addProduct(List<IntToDoubleFunction> x, double[] beta, double[] sum) {
    for (int j = 0; j < beta.length; j++) {
      Vectors.addScaled(beta[j], Vectors.of(x.get(j), sum.length), sum);
    }
  }

  /**
   * The sites whose trend the sample determines: there too, the other columns give each dependent
   * one.
   */
  IntPredicate determinedAt(Sites sites) {
    List<IntToDoubleFunction> every = all.at(sites);
    List<IntToDoubleFunction> x = columns(sites);
    var open = new BitSet();
    for (DependentColumn column : dependent) {
      double[] given = new double[sites.size()];
      addProduct(x, column.weights(), given);
      for (int i = 0; i < given.length; i++) {
        if (Math.abs(every.get(column.index()).applyAsDouble(i) - given[i]) > 100 * COLLINEAR) {
          open.set(i);
        }
      }
    }
    return site -> !open.get(site);
  }

  /**
   * Whether X spans the indicator of some rows, as when they alone have a category. The other rows
   * then determine the trend of none of them.
   */
  Predicate<int[]> hasOwnLevel() {
    var basis = new ColumnQr();
    columns(sample.sites()).forEach(column -> basis.add(Vectors.of(column, sample.size())));
    return rows -> {
      double spanned = 0;
      for (double[] column : basis.columns()) {
        double part = Arrays.stream(Vectors.pick(column, rows)).sum();
        spanned += part * part;
      }
      return spanned > (1 - SPANNED) * rows.length;
    };
  }

  /** How much greater log det XᵀA⁻¹X is for the given columns than for the scaled ones. */
  double logGramExcess() {
    return kept.stream().mapToDouble(j -> 2 * StrictMath.log(all.scale(j))).reduce(0, Double::sum);
  }

  private BadInputException collinear(DependentColumn first) {
    StringJoiner others = new StringJoiner("\", \"", "\"", "\"");
    for (int j = 1; j < first.index(); j++) {
      if (Math.abs(first.weights()[j]) > 100 * COLLINEAR) {
        others.add(all.name(j));
      }
    }
    return BadInputException.of(
        "the trend column \""
            + all.name(first.index())
            + "\" is collinear with "
            + others
            + ". Leave one of them out");
  }
}
