package dev.tilechol.solver.statistics.fit;

import static dev.tilechol.inputs.api.ParameterKind.ANISOTROPY_ANGLE;
import static dev.tilechol.inputs.api.ParameterKind.CORRELATION;
import static dev.tilechol.inputs.api.ParameterKind.SD;
import static dev.tilechol.solver.statistics.fit.FreeParameters.degree;

import dev.tilechol.inputs.api.CovarianceParameter;
import dev.tilechol.solver.api.ParameterEstimate;
import dev.tilechol.solver.statistics.Vectors;
import dev.tilechol.solver.statistics.fit.ProfileLikelihood.Evaluation;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/**
 * What the end of a search says about the parameters: which lie at a bound, and how sure they are.
 */
final class ParameterUncertainty {
  /** Below this information a coordinate's standard error spans two orders of magnitude. */
  private static final double FLAT = 0.05;

  /** A parameter that moves by this share along a direction with no information is unknown. */
  private static final double INVOLVED = 0.02;

  private static final double DIFFERENCE = 1e-5;

  private final ParameterSpace space;
  private final List<CovarianceParameter> free;
  private final ScoringSearch search;
  private final double[] x;

  ParameterUncertainty(ParameterSpace space, ScoringSearch search) {
    this.space = space;
    this.search = search;
    free = space.parameters().free();
    x = search.best().position();
  }

  /**
   * A converged search stops anywhere on a plateau. So where a bound is as likely as its end, to
   * within the tolerance, the estimate is that bound. A variance that others can stand in for may
   * lose more, which a further search should win back.
   */
  Evaluation movedToBounds(ProfileLikelihood f, double tolerance) {
    Evaluation end = search.best();
    for (int i = 0; i < x.length; i++) {
      double enough = search.best().value() - (isConfounded(i) ? 0.05 : tolerance);
      for (double[] moved : onBounds(i, end.position())) {
        if (f.at(moved).value() >= enough) {
          end = f.at(moved);
          break;
        }
      }
    }
    return end;
  }

  /** A variance that goes to zero hands its part to those that can stand in for it. */
  private List<double[]> onBounds(int i, double[] from) {
    DMatrixRMaj information = search.score().information();
    if (isAtBound(i) || hasNoEffect(i, from)) {
      return List.of();
    }
    if (degree(free.get(i)) == 0) {
      return information.get(i, i) < FLAT && free.get(i).kind() != ANISOTROPY_ANGLE
          ? List.of(with(from, i, space.lower(i)), with(from, i, space.upper(i)))
          : List.of();
    }
    StepCoordinates steps = search.score().steps();
    double[] covariances = covariancesWith(i);
    double step = -from[i] / steps.rate(i);
    if (-step > 0.2 * Math.sqrt(covariances[i])) {
      return List.of();
    }
    double[] moved = from.clone();
    for (int j = 0; j < moved.length; j++) {
      if (degree(free.get(j)) > 0 && from[j] > 0) {
        moved[j] = Math.max(0, from[j] + steps.rate(j) * step * covariances[j] / covariances[i]);
      }
    }
    return List.of(with(moved, i, 0));
  }

  private boolean isConfounded(int i) {
    return degree(free.get(i)) > 0
        && covariancesWith(i)[i] * search.score().information().get(i, i) > 100;
  }

  private double[] covariancesWith(int i) {
    return SmallMatrices.solve(
        search.score().information(), FLAT / 100, with(new double[x.length], i, 1));
  }

  private static double[] with(double[] point, int i, double value) {
    double[] changed = point.clone();
    changed[i] = value;
    return changed;
  }

  /** With no standard errors unless the search converged. */
  List<ParameterEstimate> estimates() {
    List<CovarianceParameter> found = space.covariance(x).parameters();
    int[] inner = search.hasConverged() ? inner() : new int[0];
    double[][] slopes = slopes(inner);
    var axes = axes(inner);
    List<ParameterEstimate> estimates = new ArrayList<>();
    for (int i = 0; i < x.length; i++) {
      int index = space.parameters().index(free.get(i));
      boolean atBound = isReportedAtBound(i);
      OptionalDouble error =
          atBound || inner.length == 0 || hasNoEffect(i, x)
              ? OptionalDouble.empty()
              : standardError(slopes[index], axes);
      estimates.add(new ParameterEstimate(found.get(index), error, atBound));
    }
    return estimates;
  }

  /** By the delta method: with information H, a parameter with gradient j has variance jᵀH⁻¹j. */
  private static OptionalDouble standardError(
      double[] gradient, EigenDecomposition_F64<DMatrixRMaj> axes) {
    double variance = 0;
    for (int k = 0; k < gradient.length; k++) {
      double slope = Vectors.dot(gradient, axes.getEigenVector(k).data);
      double information = axes.getEigenvalue(k).real;
      if (information > FLAT / 100) {
        variance += slope * slope / information;
      } else if (slope * slope > INVOLVED * INVOLVED * Vectors.dot(gradient, gradient)) {
        return OptionalDouble.empty();
      }
    }
    return variance > 0 ? OptionalDouble.of(Math.sqrt(variance)) : OptionalDouble.empty();
  }

  /** Of each parameter, along each of these coordinates. */
  private double[][] slopes(int[] inner) {
    List<CovarianceParameter> all = space.parameters().all();
    double[][] slopes = new double[all.size()][inner.length];
    double[] values = space.values(x);
    for (int k = 0; k < inner.length; k++) {
      StepCoordinates steps = search.score().steps().from(x);
      double[] step = new double[x.length];
      step[inner[k]] = steps.upper()[inner[k]] > DIFFERENCE ? DIFFERENCE : -DIFFERENCE;
      double[] moved = space.values(steps.move(step));
      for (int p = 0; p < slopes.length; p++) {
        double change = moved[p] - values[p];
        boolean isAngle = all.get(p).kind() == ANISOTROPY_ANGLE;
        slopes[p][k] = (isAngle ? Math.IEEEremainder(change, 180) : change) / step[inner[k]];
      }
    }
    return slopes;
  }

  private EigenDecomposition_F64<DMatrixRMaj> axes(int[] inner) {
    var eigen = DecompositionFactory_DDRM.eig(inner.length, true, true);
    if (inner.length > 0
        && !eigen.decompose(SmallMatrices.part(search.score().information(), inner))) {
      throw new IllegalStateException("no eigenvalues for " + search.score().information());
    }
    return eigen;
  }

  /** The coordinates that are not held when standard errors are found. */
  private int[] inner() {
    return IntStream.range(0, x.length).filter(i -> !isAtBound(i) && !hasNoEffect(i, x)).toArray();
  }

  private boolean isAtBound(int i) {
    return x[i] == space.lower(i) || x[i] == space.upper(i);
  }

  /** The two coordinates of an anisotropy both bound its ratio. */
  private boolean isReportedAtBound(int i) {
    CovarianceParameter p = free.get(i);
    return !hasNoEffect(i, x)
        && switch (p.kind()) {
          case ANISOTROPY_ANGLE -> false;
          case ANISOTROPY_RATIO -> isAtBound(i) || (space.isPolar(p) && isAtBound(i + 1));
          default -> isAtBound(i);
        };
  }

  /** Whether a coordinate shapes a term that has vanished, or correlates a label that has. */
  private boolean hasNoEffect(int i, double[] at) {
    CovarianceParameter shape = free.get(i);
    List<CovarianceParameter> alive =
        space.parameters().all().stream()
            .filter(p -> p.term() == shape.term() && degree(p) > 0)
            .filter(p -> !free.contains(p) || at[free.indexOf(p)] > 0)
            .toList();
    if (shape.kind() == CORRELATION) {
      int row = (int) ((1 + Math.sqrt(1 + 8.0 * shape.index())) / 2);
      List<CovarianceParameter> sd = space.parameters().beside(shape, SD);
      return !alive.containsAll(List.of(sd.get(row), sd.get(shape.index() - row * (row - 1) / 2)));
    }
    return degree(shape) == 0 && alive.isEmpty();
  }
}
