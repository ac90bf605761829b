package dev.tilechol.solver.statistics.fit;

import dev.tilechol.solver.statistics.Vectors;
import dev.tilechol.solver.statistics.fit.ProfileLikelihood.Evaluation;
import java.util.Arrays;
import java.util.Objects;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * Newton's method with the average information for the curvature, in a trust region and within the
 * bounds. Near the top, the last change of the gradient corrects that curvature, which matters
 * where the data are few or the model does not suit them.
 */
final class ScoringSearch {
  private static final int MOST_STEPS = 150;
  private static final double LARGEST_RADIUS = 2;

  /** So many tolerances may be left when the likelihood's own errors hide the rest. */
  private static final double CLOSE = 10;

  /** Gradients this far below in log-likelihood still tell of the curvature. */
  private static final double NEARBY = 3;

  private final ProfileLikelihood f;
  private @Nullable Score latest;
  private @Nullable Score earlier;
  private Evaluation best;
  private DMatrixRMaj information;
  private double radius = 1;
  private boolean converged;

  /** Whether a step near the top has failed, so that scores must be two-sided. */
  private boolean misled;

  /** Starts where the likelihood is finite, with a guess at the information. */
  ScoringSearch(ProfileLikelihood f, Evaluation start, DMatrixRMaj information) {
    this.f = f;
    this.information = information;
    best = start;
  }

  /** Starts as if every observation told a little of every parameter. */
  ScoringSearch(ProfileLikelihood f, Evaluation start) {
    this(f, start, evenInformation(f, start.position()));
  }

  private static DMatrixRMaj evenInformation(ProfileLikelihood f, double[] x) {
    double[] degrees = f.space().degrees();
    double[] diagonal = new double[x.length];
    Arrays.setAll(
        diagonal, i -> f.size() / 4.0 / Math.pow(degrees[i] == 0 ? 1 : x[i] > 0 ? x[i] : 1e-4, 2));
    return CommonOps_DDRM.diag(diagonal);
  }

  Evaluation best() {
    return best;
  }

  /** The latest, in the space's coordinates. */
  DMatrixRMaj information() {
    return information;
  }

  /** That at or very near the best point, once the search has converged. */
  Score score() {
    return Objects.requireNonNull(latest);
  }

  boolean hasConverged() {
    return converged;
  }

  /** Whether a point is far more likely than it would be on the slope of this search's maximum. */
  boolean isApartFrom(Evaluation point) {
    var steps = StepCoordinates.at(f.space(), best.position(), information);
    double expected =
        SmallMatrices.form(steps.toSteps(information), steps.stepTo(point.position())) / 2;
    return expected > 2 * Math.max(0, best.value() - point.value()) + 2;
  }

  /** Ascends until less than {@code tolerance} is left to gain, or until it can get no further. */
  ScoringSearch run(double tolerance) {
    converged = ascend(tolerance);
    return this;
  }

  /** Brings the score to the best point, if it can be measured there. */
  void remeasure() {
    if (!score().at().equals(best)) {
      measure();
    }
  }

  private boolean ascend(double tolerance) {
    boolean remeasured = false;
    // A smaller radius hardly shortens a step along the steep directions, but this share does.
    double share = 1;
    for (int steps = 0; steps < MOST_STEPS; steps++) {
      if ((latest == null || !latest.at().equals(best)) && !measure()) {
        return false;
      }
      NewtonModel model = model(tolerance);
      double left = model.gain(model.bestStep(1, tolerance / 10));
      double[] step = model.bestStep(radius, tolerance / 10);
      CommonOps_DDRM.scale(share, DMatrixRMaj.wrap(step.length, 1, step));
      double promised = model.gain(step);
      boolean trusted = score().sound() || remeasured;
      if (left < tolerance || !(promised > tolerance / 10)) {
        if (trusted) {
          return left < CLOSE * tolerance;
        }
        latest = null;
        remeasured = true;
        radius = 1;
        share = 1;
        continue;
      }
      Evaluation next = f.at(score().steps().move(step));
      double gained = next.value() - best.value();
      resize(Math.sqrt(Vectors.dot(step, step)), promised, gained);
      best = gained > 0 ? next : best;
      share = gained > 0 ? 1 : share / 2;
      misled |= gained < promised / 4 && promised < NEARBY && promised > CLOSE * tolerance;
      if (trusted && left < CLOSE * tolerance && Math.abs(gained - left) < tolerance) {
        return true;
      }
    }
    return false;
  }

  private boolean measure() {
    Score score = Score.measure(f, best, information, misled).orElse(null);
    if (score != null) {
      earlier = latest;
      latest = score;
      information = score.informationInSpace();
    }
    return score != null;
  }

  private NewtonModel model(double tolerance) {
    Score now = score();
    StepCoordinates steps = now.steps();
    var model =
        new NewtonModel(now.gradient(), now.curvature().copy(), steps.lower(), steps.upper());
    if (earlier != null && earlier.sound() && best.value() - earlier.at().value() < NEARBY) {
      double[] step = steps.from(earlier.at().position()).stepTo(now.at().position());
      double[] fall = earlier.gradient(steps);
      Vectors.addScaled(-1, now.gradient(), fall);
      // Over a very short step, the errors of the gradients are all that changes.
      if (SmallMatrices.form(now.curvature(), step) > tolerance) {
        model.learn(step, fall);
      }
    }
    return model;
  }

  private void resize(double length, double promised, double gained) {
    if (!(gained > 0.1 * promised)) {
      radius = length / 2;
    } else if (gained > 0.6 * promised) {
      radius = Math.clamp(2 * length, radius, LARGEST_RADIUS);
    }
  }
}
