package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.CovarianceMatrix;
import dev.tilechol.solver.statistics.Design;
import dev.tilechol.solver.statistics.Term;
import dev.tilechol.solver.statistics.Vectors;
import java.util.List;

/**
 * Points together with what is known at each: covariates and noise. It describes both where you
 * observed and where you predict. It is immutable and copies the arrays that it is given.
 */
public final class Sites {
  private final Design design;

  private Sites(Design design) {
    this.design = design;
  }

  /** The points, with no covariates and no noise. */
  public static Sites of(Points points) {
    return new Sites(new Design(points, List.of(), new double[points.size()]));
  }

  /** These sites with one more numeric column for the trend. */
  public Sites withCovariate(String name, double[] values) {
    Vectors.check("covariate \"" + name + "\"", values, size());
    return new Sites(design.with(new Term.Numbers(name, values.clone())));
  }

  /** These sites with one more covariate, whose labels each get their own level in the trend. */
  public Sites withCategories(String name, String[] labels) {
    if (labels.length != size()) {
      throw BadInputException.of(
          "covariate \"" + name + "\" needs " + size() + " labels, not " + labels.length);
    }
    return new Sites(design.with(new Term.Labels(name, List.of(labels))));
  }

  /** These sites with a noise variance for each, which is added to the nugget. */
  public Sites withNoise(double[] variances) {
    CovarianceMatrix.checkNoise(variances, size());
    return new Sites(new Design(design.points(), design.terms(), variances.clone()));
  }

  /** The number of sites. */
  public int size() {
    return design.size();
  }

  Design design() {
    return design;
  }
}
