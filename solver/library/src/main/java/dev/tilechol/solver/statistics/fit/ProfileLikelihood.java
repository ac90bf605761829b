package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.solver.api.Fit;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.api.NotPositiveDefiniteException;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.engine.Factor;
import dev.tilechol.solver.factorization.Fingerprint;
import dev.tilechol.solver.factorization.Settings;
import dev.tilechol.solver.statistics.Gls;
import dev.tilechol.solver.statistics.Trend;
import dev.tilechol.solver.statistics.Vectors;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The log-likelihood of the data, or of one subsample, over the parameters. It evaluates a point
 * once.
 */
final class ProfileLikelihood {
  /** What all the likelihoods of one fit share. */
  record FitContext(
      Engine engine,
      FitOptions options,
      ParameterSpace space,
      FitJournal journal,
      RecentWeights weights,
      Set<String> visited) {
    FitContext(Engine engine, FitOptions options, ParameterSpace space, FitJournal journal) {
      this(
          engine,
          options,
          space,
          journal,
          new RecentWeights(engine, space.size() + 2),
          new HashSet<>());
    }
  }

  /**
   * The likelihood at a point.
   *
   * @param position the point with its variances at the most likely scale, which the value is for
   */
  @SuppressWarnings("ArrayRecordComponent") // Equal only to itself.
  record Evaluation(double[] asked, double[] position, double value) {
    boolean isFinite() {
      return Double.isFinite(value);
    }
  }

  /** A factor, the scale that it takes, and the weights α = A⁻¹ r of the matrix at that scale. */
  @SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
  private record Trial(Factor factor, double value, double scale, double[] weights) {}

  private final FitContext context;
  private final Trend trend;
  private final boolean isSubsample;
  private Covariance best;
  private double bestValue = Double.NEGATIVE_INFINITY;

  ProfileLikelihood(FitContext context, Trend trend, boolean isSubsample) {
    this.context = context;
    this.trend = trend;
    this.isSubsample = isSubsample;
    best = context.options().start();
  }

  ParameterSpace space() {
    return context.space();
  }

  int size() {
    return trend.sample().size();
  }

  int degreesOfFreedom() {
    return size() - (context.options().isReml() ? trend.size() : 0);
  }

  /**
   * In standard errors: far above the factorization's error, which grows with the size and with
   * what the user allows, and yet where the likelihood is still quadratic.
   */
  double differenceLength() {
    Settings settings = context.engine().settings();
    double least = settings.tolerance().isPresent() && !isSubsample ? 0.15 : 0.02;
    double looseness = Math.sqrt(Math.clamp(settings.goal() / Settings.DEFAULT_ACCURACY, 1, 9));
    return looseness * Math.clamp(size() * 4e-5, least, 0.35);
  }

  /** Its value is negative infinity where the matrix is not positive definite. */
  Evaluation at(double[] x) {
    String key = key(x);
    double[] entry = context.journal().get(key, () -> evaluate(x, _ -> {}));
    var evaluation = new Evaluation(x, space().rescaled(x, entry[1]), entry[0]);
    if (context.visited().add(key)) {
      if (evaluation.value() > bestValue) {
        best = space().covariance(evaluation.position());
        bestValue = evaluation.value();
      }
      var step = new Fit.Step(context.visited().size(), size(), entry[0], best, bestValue);
      context.options().listener().accept(step);
    }
    return evaluation;
  }

  /**
   * The average information of the steps from a centre to some near points, row by row; empty if
   * the likelihood is not finite at them all.
   *
   * <p>A step that changes A by D changes the weights by d = -P D α, where P projects the trend out
   * of A⁻¹. Since P A P = P, the average information αᵀDᵢ P Dⱼ α / 2 is dᵢᵀ A dⱼ / 2. So the
   * factorizations that give the gradient give it too, with one product by the last of them.
   */
  double[] information(Evaluation centre, List<double[]> points) {
    int count = points.size();
    if (count == 0 || !points.stream().limit(count - 1L).allMatch(x -> at(x).isFinite())) {
      return new double[0];
    }
    var steps = new Fingerprint().addColumns(points.toArray(double[][]::new));
    String key = "information " + steps.value() + " of " + key(centre.asked());
    double[] products = context.journal().get(key, () -> products(centre, points));
    return at(points.getLast()).isFinite() ? products : new double[0];
  }

  private double[] products(Evaluation centre, List<double[]> points) {
    int count = points.size();
    double[] base = weights(centre.asked());
    double[][] changes = new double[count][];
    for (int i = 0; i < count - 1; i++) {
      changes[i] = weights(points.get(i)).clone();
    }
    double[] products = new double[count * count];
    Consumer<Trial> multiply =
        last -> {
          changes[count - 1] = last.weights().clone();
          Arrays.stream(changes).forEach(change -> Vectors.addScaled(-1, base, change));
          double[][] images = last.factor().multiplyRoughly(changes);
          for (int i = 0; i < count; i++) {
            for (int j = 0; j < count; j++) {
              double both = Vectors.dot(changes[i], images[j]) + Vectors.dot(changes[j], images[i]);
              products[i * count + j] = last.scale() * both / 4;
            }
          }
        };
    double[] entry = evaluate(points.getLast(), multiply);
    context.journal().get(key(points.getLast()), () -> entry);
    return products;
  }

  /** Those of a point whose likelihood is finite. */
  private double[] weights(double[] x) {
    return context
        .weights()
        .get(key(x))
        .orElseGet(
            () -> {
              evaluate(x, _ -> {});
              return context.weights().get(key(x)).orElseThrow();
            });
  }

  private String key(double[] x) {
    return size() + " rows at " + Arrays.toString(x);
  }

  /** The value and the scale. The trial goes to the consumer, unless it fails. */
  private double[] evaluate(double[] x, Consumer<Trial> consumer) {
    Covariance covariance = possibleCovariance(x);
    if (covariance != null) {
      var floor = new EigenvalueFloor(space(), covariance);
      try (Factor factor =
          context.engine().trial(trend.sample().matrix(covariance), tolerance(floor))) {
        Trial trial = trial(factor);
        if (trial.scale() > 0 && (floor.isSafe() || !factor.isNearlySingular())) {
          context.weights().put(key(x), trial.weights());
          consumer.accept(trial);
          return new double[] {trial.value(), trial.scale()};
        }
      } catch (NotPositiveDefiniteException _) {
        // The search steps back from such a point, as from any that is less likely.
      }
    }
    return new double[] {Double.NEGATIVE_INFINITY, 1};
  }

  /** Null where free correlations contradict fixed ones, or no variance is left to scale. */
  private @Nullable Covariance possibleCovariance(double[] x) {
    if (space().isProfiled() && Vectors.dot(space().degrees(), x) == 0) {
      return null;
    }
    try {
      return space().covariance(x);
    } catch (BadInputException _) {
      return null;
    }
  }

  private Trial trial(Factor factor) {
    Gls gls = new Gls(trend, factor).corrected(factor);
    double scale = space().isProfiled() ? gls.quadraticForm() / degreesOfFreedom() : 1;
    double[] weights = factor.solveLTransposed(factor.solveL(gls.residuals()));
    Arrays.setAll(weights, i -> weights[i] / scale);
    return new Trial(factor, gls.logLikelihood(context.options().isReml(), scale), scale, weights);
  }

  private double tolerance(EigenvalueFloor floor) {
    double wanted = Math.max(1e-4 * floor.guess(), 1e-13);
    return isSubsample
        ? Math.min(wanted, 1e-6)
        : context.engine().settings().tolerance().orElse(Math.min(wanted, 1e-8));
  }
}
