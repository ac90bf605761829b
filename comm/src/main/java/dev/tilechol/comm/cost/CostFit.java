package dev.tilechol.comm.cost;

import java.util.List;
import java.util.function.Function;

/**
 * A cost model that is fitted to timings, by least squares of their relative errors.
 *
 * @param handshakeSeconds what a direct message takes on top of the model's time
 * @param heldOutError the mean relative error at each size, of the fit to all the other sizes
 */
public record CostFit(CostModel model, double handshakeSeconds, double heldOutError) {
  private static final int SATURATIONS = 48;
  private static final int SWEEPS = 200;

  /** A limit on the host that slows the most senders by less than a tenth may well be noise. */
  private static final double NOTICEABLE = 0.9;

  /** The max-rate model. Its host has no limit unless the timings show one. */
  public static CostFit maxRate(List<MessageTime> timings) {
    return validated(timings, CostFit::bestSaturation);
  }

  /** The postal model, α + β n, in which senders do not slow each other. */
  public static CostFit postal(List<MessageTime> timings) {
    return validated(timings, some -> Line.of(some, Double.POSITIVE_INFINITY));
  }

  private static CostFit validated(
      List<MessageTime> timings, Function<List<MessageTime>, Line> method) {
    double errors = 0;
    for (int bytes : timings.stream().mapToInt(MessageTime::bytes).distinct().toArray()) {
      Line line = method.apply(timings.stream().filter(t -> t.bytes() != bytes).toList());
      for (MessageTime heldOut : timings) {
        errors += heldOut.bytes() == bytes ? Math.abs(line.error(heldOut)) : 0;
      }
    }
    Line line = method.apply(timings);
    double rate = 1 / line.secondsPerByte();
    return new CostFit(
        new CostModel(line.latency(), rate, rate * line.saturation()),
        line.handshake(),
        errors / timings.size());
  }

  private static Line bestSaturation(List<MessageTime> timings) {
    double most = NOTICEABLE * timings.stream().mapToInt(MessageTime::senders).max().orElse(1);
    Line best = Line.of(timings, Double.POSITIVE_INFINITY);
    for (int step = 0; most > 1 && step < SATURATIONS; step++) {
      Line next = Line.of(timings, Math.pow(most, (double) step / SATURATIONS));
      best = next.squares(timings) < best.squares(timings) ? next : best;
    }
    return best;
  }

  /** The model for a given saturation, R_host / R_core. It is linear in its other parameters. */
  private record Line(double latency, double handshake, double secondsPerByte, double saturation) {
    /** Coordinate descent on the normal equations, which keeps each parameter at 0 or above. */
    static Line of(List<MessageTime> timings, double saturation) {
      double[][] gram = new double[3][3];
      double[] right = new double[3];
      for (MessageTime timing : timings) {
        double[] row = terms(timing, saturation);
        for (int i = 0; i < 3; i++) {
          right[i] += row[i];
          for (int j = 0; j < 3; j++) {
            gram[i][j] += row[i] * row[j];
          }
        }
      }
      double[] x = new double[3];
      for (int step = 0; step < 3 * SWEEPS; step++) {
        int i = step % 3;
        double residual = right[i] - gram[i][0] * x[0] - gram[i][1] * x[1] - gram[i][2] * x[2];
        x[i] = gram[i][i] == 0 ? 0 : Math.max(0, x[i] + residual / gram[i][i]);
      }
      return new Line(x[0], x[1], x[2], saturation);
    }

    /** What each parameter is multiplied by, over the measured time. */
    private static double[] terms(MessageTime timing, double saturation) {
      double bytes = timing.bytes() * Math.max(1, timing.senders() / saturation);
      double weight = 1 / timing.seconds();
      return new double[] {weight, timing.direct() ? weight : 0, weight * bytes};
    }

    double error(MessageTime timing) {
      double[] row = terms(timing, saturation);
      return latency * row[0] + handshake * row[1] + secondsPerByte * row[2] - 1;
    }

    double squares(List<MessageTime> timings) {
      double sum = 0;
      for (MessageTime timing : timings) {
        sum += Math.pow(error(timing), 2);
      }
      return sum;
    }
  }
}
