package dev.tilechol.lab.experiments;

import java.util.ArrayList;
import java.util.List;

/**
 * One point of a scaling curve. Speed-up and efficiency are against the curve's first point. A
 * simulated point has no trials, and NaN for its intervals.
 *
 * @param answer that of one launch, for what all of them share
 */
public record Point(
    JobShape shape,
    List<Trial> trials,
    LaunchResult answer,
    Median seconds,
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
  public static List<Point> curve(List<JobShape> shapes, List<List<Trial>> trials, boolean weak) {
    double[] first = Trial.seconds(trials.getFirst());
    double firstFlops = trials.getFirst().getFirst().answer().number("/run/flops");
    var points = new ArrayList<Point>();
    for (int i = 0; i < shapes.size(); i++) {
      List<LaunchResult> answers = trials.get(i).stream().map(Trial::answer).toList();
      double[] times = Trial.seconds(trials.get(i));
      Median seconds = Median.of(times);
      double work = weak ? answers.getFirst().number("/run/flops") / firstFlops : 1;
      double gain = work * Median.of(first).value() / seconds.value();
      Comparison ratio = Comparison.of(times, first);
      points.add(
          new Point(
              shapes.get(i),
              trials.get(i),
              answers.getFirst(),
              seconds,
              i == 0
                  ? new Speedup(1, 1, 1)
                  : new Speedup(gain, work * ratio.low(), work * ratio.high()),
              gain * shapes.getFirst().workers() / shapes.get(i).workers(),
              LaunchResult.bottleneck(answers)));
    }
    return points;
  }

  /** A replay's point on the curve that starts with this one. */
  public Point simulated(JobShape simulated, LaunchResult replay, double predictedSeconds) {
    double gain = seconds.value() / predictedSeconds;
    return new Point(
        simulated,
        List.of(),
        replay,
        new Median(predictedSeconds, Double.NaN, Double.NaN, Double.NaN),
        new Speedup(gain, Double.NaN, Double.NaN),
        gain * shape.workers() / simulated.workers(),
        LaunchResult.bottleneck(List.of(replay)));
  }

  public boolean isSimulated() {
    return trials.isEmpty();
  }
}
