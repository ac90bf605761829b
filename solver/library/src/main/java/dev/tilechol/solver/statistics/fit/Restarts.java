package dev.tilechol.solver.statistics.fit;

import static dev.tilechol.inputs.api.ParameterKind.ANISOTROPY_ANGLE;
import static dev.tilechol.inputs.api.ParameterKind.ANISOTROPY_RATIO;
import static dev.tilechol.inputs.api.ParameterKind.PERIOD;
import static dev.tilechol.inputs.api.ParameterKind.RANGE;
import static dev.tilechol.inputs.api.ParameterKind.TIME_SCALE;

import dev.tilechol.inputs.api.CovarianceParameter;
import dev.tilechol.inputs.api.ParameterKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Starts around a maximum, in groups of which a search takes the most likely. */
final class Restarts {
  /** A change in the logarithm of a range that a search would not simply undo. */
  private static final double OTHER_RANGE = 1;

  /** The share of an even part of the variance that a term has at least in a new start. */
  private static final double FAINT = 0.02;

  private static final int MOST_HARMONICS = 4;

  private final ParameterSpace space;
  private final FreeParameters parameters;
  private final StartingPoints starts;

  Restarts(ParameterSpace space, StartingPoints starts) {
    this.space = space;
    this.starts = starts;
    parameters = space.parameters();
  }

  /**
   * Along a time scale or an anisotropy the likelihood has plateaus and lesser maxima. Each group
   * is for one other value: it holds the best point with that change, and guesses at the rest.
   */
  List<List<double[]>> along(CovarianceParameter p, double[] best) {
    double[] found = space.values(best);
    double[] fresh = starts.plain();
    Stream.of(TIME_SCALE, ANISOTROPY_RATIO, ANISOTROPY_ANGLE, PERIOD)
        .flatMap(kind -> parameters.free(kind).stream())
        .forEach(kept -> fresh[parameters.index(kept)] = found[parameters.index(kept)]);
    List<List<double[]>> groups = new ArrayList<>();
    for (UnaryOperator<double[]> change :
        p.kind() == TIME_SCALE ? timeScales(p) : anisotropies(p)) {
      List<double[]> group = starts.guessesFor(change.apply(fresh));
      group.add(change.apply(found));
      groups.add(starts.coordinates(group));
    }
    return groups;
  }

  /** Beside another term, a Matérn one can be the rough or the smooth of the two. */
  List<List<double[]>> alongSmoothness(double[] best) {
    double[] found = space.values(best);
    List<List<double[]>> groups = new ArrayList<>();
    for (CovarianceParameter p : parameters.free(ParameterKind.SMOOTHNESS)) {
      double[] values = starts.with(found, p, found[parameters.index(p)] < 2 ? 5 : 0.5);
      for (CovarianceParameter range : parameters.beside(p, RANGE)) {
        values =
            starts.with(
                values,
                range,
                found[parameters.index(range)]
                    * space.reach(range, found)
                    / space.reach(range, values));
      }
      groups.add(List.of(space.coordinates(values)));
    }
    return groups;
  }

  /** The clearest peak of a periodogram may be a harmonic of a period that was left out. */
  List<List<double[]>> alongPeriods(double[] best) {
    double[] found = space.values(best);
    List<List<double[]>> groups = new ArrayList<>();
    for (CovarianceParameter p : parameters.free(PERIOD)) {
      CovarianceParameter scale = parameters.beside(p, ParameterKind.SCALE).getFirst();
      for (int times = 2; times <= MOST_HARMONICS && Double.isNaN(p.value()); times++) {
        double[] longer = starts.with(found, p, times * found[parameters.index(p)]);
        groups.add(
            starts.coordinates(
                List.of(starts.with(longer, scale, 1), starts.with(longer, scale, 1.0 / times))));
      }
    }
    return groups;
  }

  private List<UnaryOperator<double[]>> timeScales(CovarianceParameter p) {
    return IntStream.rangeClosed(-4, 6)
        .<UnaryOperator<double[]>>mapToObj(
            power ->
                values ->
                    starts.with(values, p, space.scales().timeScale() * StrictMath.pow(4, power)))
        .toList();
  }

  /** The greater the ratio, the narrower the maximum in the angle. */
  private List<UnaryOperator<double[]>> anisotropies(CovarianceParameter p) {
    CovarianceParameter ratio = parameters.beside(p, ANISOTROPY_RATIO).getFirst();
    List<UnaryOperator<double[]>> changes = new ArrayList<>();
    for (int times : new int[] {1, 4, 12}) {
      IntStream.range(0, times)
          .forEach(
              k ->
                  changes.add(
                      values ->
                          starts.with(starts.with(values, ratio, times), p, 180.0 * k / times)));
    }
    return changes;
  }

  /**
   * In a sum, a term can vanish, double another, or take the other's range. Each group gives one
   * factor another range, with the variances as they are or shared out anew.
   */
  List<List<double[]>> alongRanges(double[] best) {
    List<List<double[]>> groups = new ArrayList<>();
    double[] found = space.values(best);
    for (CovarianceParameter first :
        parameters.free(RANGE).stream().filter(p -> p.index() == 0).toList()) {
      for (double share : StartingPoints.SHARES) {
        double[] values = found;
        double moved = 0;
        for (CovarianceParameter p : parameters.beside(first, RANGE)) {
          values = parameters.isFree(p) ? starts.withRange(values, p, share) : values;
          int i = parameters.index(p);
          moved = Math.max(moved, Math.abs(StrictMath.log(values[i] / found[i])));
        }
        List<double[]> group = starts.withVariances(values);
        double[] revived = revived(values, first.term(), group.getFirst());
        group.add(revived);
        if (moved > OTHER_RANGE || !Arrays.equals(revived, values)) {
          groups.add(starts.coordinates(group));
        }
      }
    }
    return groups;
  }

  /**
   * A term that has vanished is as likely at one range as at another, until it gets some variance.
   */
  private double[] revived(double[] values, int term, double[] shared) {
    double[] revived = values.clone();
    for (CovarianceParameter p : parameters.free()) {
      int i = parameters.index(p);
      if (p.term() == term && FreeParameters.degree(p) > 0) {
        revived[i] =
            Math.max(values[i], StrictMath.pow(FAINT, FreeParameters.degree(p)) * shared[i]);
      }
    }
    return revived;
  }

  /** Two terms over the same columns can each take the other's part, which no short step mends. */
  List<List<double[]>> exchanges(double[] best) {
    double[] found = space.values(best);
    List<List<double[]>> groups = new ArrayList<>();
    int terms = parameters.start().terms().size();
    for (int a = 0; a < terms; a++) {
      for (int b = a + 1; b < terms; b++) {
        if (shareColumns(a, b)) {
          groups.add(List.of(space.coordinates(taking(taking(found, a, found, b), b, found, a))));
        }
      }
    }
    return groups;
  }

  private boolean shareColumns(int term, int other) {
    return parameters.free(RANGE).stream()
        .anyMatch(p -> p.term() == term && counterpart(p, other).isPresent());
  }

  /** Gives one term the variances and ranges that another has among the found values. */
  private double[] taking(double[] values, int term, double[] found, int other) {
    double[] changed = values.clone();
    for (CovarianceParameter p : parameters.free()) {
      if (p.term() == term && (p.kind() == RANGE || FreeParameters.degree(p) > 0)) {
        counterpart(p, other)
            .ifPresent(
                q -> {
                  double ratio =
                      p.kind() == RANGE ? space.reach(q, found) / space.reach(p, found) : 1;
                  changed[parameters.index(p)] = ratio * found[parameters.index(q)];
                });
      }
    }
    return changed;
  }

  /** A range that all columns share stands for that of each. */
  private Optional<CovarianceParameter> counterpart(CovarianceParameter p, int term) {
    return parameters.all().stream()
        .filter(q -> q.term() == term && q.kind() == p.kind() && q.index() <= p.index())
        .filter(
            q ->
                p.kind() != RANGE
                    || parameters.factor(q).columns().equals(parameters.factor(p).columns()))
        .max(Comparator.comparingInt(CovarianceParameter::index));
  }
}
