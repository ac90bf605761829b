package dev.tilechol.lab.experiments;

import java.util.ArrayList;
import java.util.List;

/**
 * One point of a scaling curve. Speed-up and efficiency are against the curve's first point. A
 * simulated point has no trials, and NaN for its intervals.
 *
 * @param result that of one launch, for what all of them share
 */
public record ScalingPoint(
    JobShape shape,
    List<TimedLaunch> trials,
    LaunchResult result,
    MedianInterval seconds,
    Speedup speedup,
    double efficiency,
    String bottleneck) {

  /** A speed-up, with the interval of the rank-sum test. */
  public record Speedup(double value, double low, double high) {}

  /**
   * The measured points.
   *
   * @param weak whether the problems differ, so that speed is flops over time
   */
  public static List<ScalingPoint> curve(
      List<JobShape> shapes, List<List<TimedLaunch>> trials, boolean weak) {
    double[] first = TimedLaunch.seconds(trials.getFirst());
    double firstFlops = trials.getFirst().getFirst().result().number("/run/flops");
    var points = new ArrayList<ScalingPoint>();
    for (int i = 0; i < shapes.size(); i++) {
      List<LaunchResult> results = trials.get(i).stream().map(TimedLaunch::result).toList();
      double[] times = TimedLaunch.seconds(trials.get(i));
      MedianInterval seconds = MedianInterval.of(times);
      double work = weak ? results.getFirst().number("/run/flops") / firstFlops : 1;
      double gain = work * MedianInterval.of(first).value() / seconds.value();
      RankSumComparison ratio = RankSumComparison.of(times, first);
      points.add(
          new ScalingPoint(
              shapes.get(i),
              trials.get(i),
              results.getFirst(),
              seconds,
              i == 0
                  ? new Speedup(1, 1, 1)
                  : new Speedup(gain, work * ratio.low(), work * ratio.high()),
              gain * shapes.getFirst().workers() / shapes.get(i).workers(),
              LaunchResult.bottleneck(results)));
    }
    return points;
  }

  /** A replay's point on the curve that starts with this one. */
  ScalingPoint simulated(JobShape simulated, LaunchResult replay, double predictedSeconds) {
    double gain = seconds.value() / predictedSeconds;
    return new ScalingPoint(
        simulated,
        List.of(),
        replay,
        new MedianInterval(predictedSeconds, Double.NaN, Double.NaN, Double.NaN),
        new Speedup(gain, Double.NaN, Double.NaN),
        gain * shape.workers() / simulated.workers(),
        LaunchResult.bottleneck(List.of(replay)));
  }

  public boolean isSimulated() {
    return trials.isEmpty();
  }
}
