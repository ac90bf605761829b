package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Sites;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a sample's mean and covariates give a trend, at any sites. They are centred and
 * scaled on the sample, since map coordinates such as 5,400,000 ± 100 are all but parallel to the
 * intercept. Each is a function of a site's index, so that categories take no room at many sites.
 */
public final class TrendColumns {
  /** A column whose spread is less than this share of its mean differs only by rounding. */
  private static final double ROUNDING = 1e-14;

  /** X is dense, and its QR factorization takes n p² steps. */
  private static final int MOST_LABELS = 1000;

  private final Mean mean;
  private final List<String> covariates;
  private final @Nullable TangentPlane plane;

  /** The sorted labels of each categorical covariate. */
  private final Map<String, List<String>> levels = new HashMap<>();

  private final List<String> names = new ArrayList<>();
  private final double[] centres;
  private final double[] scales;

  /** The sample's columns, of which none but the intercept may be constant. */
  public TrendColumns(ObservedSample sample) {
    mean = sample.mean();
    covariates = sample.sites().covariateNames();
    plane = mean instanceof Mean.Linear ? TangentPlane.of(sample.sites().points()) : null;
    nameColumns(sample.sites());
    List<IntToDoubleFunction> given = given(sample.sites());
    centres = new double[size()];
    scales = new double[size()];
    Arrays.fill(scales, 1);
    for (int j = 1; j < size(); j++) {
      double[] column = Vectors.of(given.get(j), sample.size());
      centres[j] = Vectors.mean(column);
      scales[j] = Vectors.spread(column);
      // Along one meridian or parallel, only rounding or curvature is left to give a second slope.
      boolean onLine =
          plane != null
              && j <= 2
              && Vectors.spread(sample.sites().points().coordinates(j - 1)) == 0;
      if (onLine || scales[j] <= ROUNDING * Math.abs(centres[j])) {
        throw BadInputException.of(
            "the trend column \""
                + names.get(j)
                + "\" is constant, so it is collinear with the intercept. Leave it out");
      }
    }
  }

  /** The number of columns, which is 0 when the mean is known. */
  public int size() {
    return names.size();
  }

  /** Whether the slopes lie in a plane that touches the globe. */
  public boolean hasTangentPlane() {
    return plane != null;
  }

  String name(int column) {
    return names.get(column);
  }

  /** What a column was divided by. */
  double scale(int column) {
    return scales[column];
  }

  /**
   * The centred and scaled columns at sites, which must have the sample's covariates and labels.
   */
  List<IntToDoubleFunction> at(Sites sites) {
    List<IntToDoubleFunction> columns = new ArrayList<>();
    for (IntToDoubleFunction given : given(sites)) {
      int j = columns.size();
      columns.add(i -> (given.applyAsDouble(i) - centres[j]) / scales[j]);
    }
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

  private void nameColumns(Sites sites) {
    if (mean instanceof Mean.Known) {
      if (!covariates.isEmpty()) {
        throw BadInputException.inParameter("mean", "is a known number, which takes no covariates");
      }
      return;
    }
    names.add("intercept");
    if (mean instanceof Mean.Linear(List<String> axisNames)) {
      names.addAll(slopeNames(axisNames, sites.points()));
    }
    for (String name : covariates) {
      sites
          .categories(name)
          .ifPresentOrElse(labels -> nameLevels(name, labels), () -> names.add(name));
    }
    if (size() > sites.size()) {
      throw BadInputException.of(
          "the trend has "
              + size()
              + " columns, which "
              + sites.size()
              + " observations cannot determine. Use fewer covariates");
    }
  }

  private List<String> slopeNames(List<String> given, Points points) {
    int slopes = points.isLonLat() && plane == null ? 3 : points.dimensions();
    if (given.size() == slopes) {
      return given;
    }
    boolean suitsTheGlobe = points.isLonLat() && (given.size() == 2 || given.size() == 3);
    if (!given.isEmpty() && !suitsTheGlobe) {
      throw BadInputException.inParameter("mean", "needs " + slopes + " axis names or none");
    }
    return plane != null
        ? List.of("east", "north")
        : IntStream.rangeClosed(1, slopes).mapToObj(axis -> "axis_" + axis).toList();
  }

  private void nameLevels(String name, List<String> labels) {
    List<String> distinct = labels.stream().distinct().sorted().toList();
    if (distinct.size() > MOST_LABELS) {
      throw new LimitException(
          LimitException.Resource.INPUT_SIZE,
          distinct.size(),
          MOST_LABELS,
          "covariate \"%s\" has %s categories; the limit is %s. Merge some, or leave it out"
              .formatted(name, distinct.size(), MOST_LABELS));
    }
    levels.put(name, distinct);
    distinct.stream().skip(1).forEach(label -> names.add(name + "=" + label));
  }

  private List<IntToDoubleFunction> given(Sites sites) {
    List<IntToDoubleFunction> columns = new ArrayList<>();
    if (!(mean instanceof Mean.Known)) {
      columns.add(_ -> 1);
    }
    if (mean instanceof Mean.Linear) {
      Points points = sites.points();
      for (double[] axis : plane == null ? Embedding.cartesian(points) : plane.project(points)) {
        columns.add(i -> axis[i]);
      }
    }
    for (String name : covariates) {
      List<String> known = levels.get(name);
      if (known == null) {
        double[] numbers = sites.covariate(name).orElseThrow(() -> lacking(name, "numbers"));
        columns.add(i -> numbers[i]);
      } else {
        int[] level = levelsAt(sites, name, known);
        IntStream.range(1, known.size()).forEach(k -> columns.add(i -> level[i] == k ? 1 : 0));
      }
    }
    return columns;
  }

  private static int[] levelsAt(Sites sites, String name, List<String> known) {
    List<String> labels = sites.categories(name).orElseThrow(() -> lacking(name, "labels"));
    int[] level = new int[labels.size()];
    for (int i = 0; i < level.length; i++) {
      level[i] = Collections.binarySearch(known, labels.get(i));
      if (level[i] < 0) {
        throw BadInputException.of(
            "covariate \"%s\" is \"%s\" at site %s, but at no observation"
                .formatted(name, labels.get(i), i));
      }
    }
    return level;
  }

  private static BadInputException lacking(String name, String entries) {
    return BadInputException.of(
        "the sites need the covariate \""
            + name
            + "\", with "
            + entries
            + " as in the observations");
  }
}
