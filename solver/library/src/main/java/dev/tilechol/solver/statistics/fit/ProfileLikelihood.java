package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.solver.api.Fit;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.factorization.Fingerprint;
import dev.tilechol.solver.statistics.Trend;
import dev.tilechol.solver.statistics.Vectors;
import dev.tilechol.solver.statistics.fit.LikelihoodMethod.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjDoubleConsumer;

/**
 * The log-likelihood, or an approximation to it, over the parameters. It evaluates a point once.
 */
final class ProfileLikelihood {
  /** What all the likelihoods of one fit share. */
  record FitContext(
      Engine engine,
      Trend trend,
      FitOptions options,
      ParameterSpace space,
      FitJournal journal,
      Set<String> visited) {}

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

  private final FitContext context;
  private final LikelihoodMethod method;
  private final RecentWeights recent;
  private Covariance best;
  private double bestValue = Double.NEGATIVE_INFINITY;

  ProfileLikelihood(FitContext context, LikelihoodMethod method) {
    this.context = context;
    this.method = method;
    recent =
        new RecentWeights(context.engine(), context.space().size() + 2, !method.isApproximate());
    best = context.options().start();
  }

  /** Frees the memory and the files that only further steps would need. */
  void discardWeights() {
    recent.discard();
  }

  ParameterSpace space() {
    return context.space();
  }

  int size() {
    return context.trend().sample().size();
  }

  int degreesOfFreedom() {
    return size() - (context.options().isReml() ? context.trend().size() : 0);
  }

  double differenceLength() {
    return method.differenceLength();
  }

  /** Its value is negative infinity where the matrix is not positive definite. */
  Evaluation at(double[] x) {
    String key = key(x);
    double[] entry = context.journal().get(key, () -> evaluate(x, (_, _) -> {}));
    var evaluation = new Evaluation(x, space().rescaled(x, entry[1]), entry[0]);
    if (context.visited().add(key)) {
      if (evaluation.value() > bestValue) {
        best = space().covariance(evaluation.position());
        bestValue = evaluation.value();
      }
      var step =
          new Fit.Step(
              context.visited().size(), size(), method.isApproximate(), entry[0], best, bestValue);
      context.options().listener().accept(step);
    }
    return evaluation;
  }

  /**
   * The average information of the steps from a centre to some near points, row by row; empty if
   * the likelihood is not finite at them all.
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
    ObjDoubleConsumer<Trial> multiply =
        (last, scale) -> {
          changes[count - 1] = weights(points.getLast()).clone();
          Arrays.stream(changes).forEach(change -> Vectors.addScaled(-1, base, change));
          double[][] images = last.multiply(changes, scale);
          for (int i = 0; i < count; i++) {
            for (int j = 0; j < count; j++) {
              double both = Vectors.dot(changes[i], images[j]) + Vectors.dot(changes[j], images[i]);
              products[i * count + j] = both / 4;
            }
          }
        };
    double[] entry = evaluate(points.getLast(), multiply);
    context.journal().get(key(points.getLast()), () -> entry);
    return products;
  }

  /** Those of a point whose likelihood is finite. */
  private double[] weights(double[] x) {
    return recent
        .get(key(x))
        .orElseGet(
            () -> {
              evaluate(x, (_, _) -> {});
              return recent.get(key(x)).orElseThrow();
            });
  }

  private String key(double[] x) {
    return method.name() + " at " + Arrays.toString(x);
  }

  /** The value and the scale. The trial goes to the consumer with that scale, unless it fails. */
  private double[] evaluate(double[] x, ObjDoubleConsumer<Trial> consumer) {
    try (Trial trial = possibleCovariance(x).flatMap(method::trial).orElse(null)) {
      if (trial != null) {
        double scale = space().isProfiled() ? trial.gls().quadraticForm() / degreesOfFreedom() : 1;
        if (scale > 0) {
          recent.put(key(x), trial.weights(scale));
          consumer.accept(trial, scale);
          return new double[] {trial.gls().logLikelihood(context.options().isReml(), scale), scale};
        }
      }
    }
    return new double[] {Double.NEGATIVE_INFINITY, 1};
  }

  /** Empty where free correlations contradict fixed ones, or no variance is left to scale. */
  private Optional<Covariance> possibleCovariance(double[] x) {
    if (space().isProfiled() && Vectors.dot(space().degrees(), x) == 0) {
      return Optional.empty();
    }
    try {
      return Optional.of(space().covariance(x));
    } catch (BadInputException _) {
      return Optional.empty();
    }
  }
}
