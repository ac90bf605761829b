package dev.tilechol.cli.experiments;

import dev.tilechol.cli.frame.Fields;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.instrumentation.api.Cause;
import dev.tilechol.lab.experiments.MedianInterval;
import dev.tilechol.lab.experiments.RankSumComparison;
import dev.tilechol.lab.experiments.ScalingPoint;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** The points of a scaling experiment as JSON, as a table to read and as CSV. */
record ScalingSummary(List<ScalingPoint> points, String kind, int hostCores) {
  void describe(Result result) {
    List<ScalingPoint> simulated = points.stream().filter(ScalingPoint::isSimulated).toList();
    result
        .put(
            "points",
            points.stream().filter(p -> !p.isSimulated()).map(ScalingSummary::fields).toList())
        .put("simulated_points", simulated.stream().map(ScalingSummary::fields).toList());
    result.table(
        List.of(
            "Ranks",
            "Threads",
            "n",
            "Seconds",
            "Interval",
            "Speed-up",
            "Interval",
            "Efficiency",
            "Bounded by"),
        points.stream().map(this::row).toList());

    var notes = new ArrayList<String>();
    ScalingPoint first = points.getFirst();
    notes.add(
        "Seconds are medians, with intervals of "
            + ExperimentRunner.percent(first.seconds().confidence())
            + " confidence"
            + (first.trials().size() < MedianInterval.ENOUGH
                ? "; 95% takes " + MedianInterval.ENOUGH + " launches."
                : "."));
    notes.add(
        (kind.equals("weak") ? "Speed-up is in flops per second," : "Speed-up is")
            + " against the first row"
            + (first.trials().size() < RankSumComparison.ENOUGH
                ? "; an interval takes " + RankSumComparison.ENOUGH + " launches."
                : ", with 95% intervals."));
    if (points.stream().anyMatch(this::isCrowded)) {
      notes.add(
          "Rows measured with over " + Formatting.count(hostCores, "worker") + " shared cores.");
    }
    if (points.stream().anyMatch(point -> point.bottleneck().equals(Cause.JVM.label()))) {
      notes.add("Rows bounded by the JVM say little of scaling: use a larger problem or heap.");
    }
    if (!simulated.isEmpty()) {
      notes.add("Simulated rows were not measured: they replay one traced launch.");
    }
    result.paragraph(String.join("\n", notes));
  }

  private boolean isCrowded(ScalingPoint point) {
    return point.result().wasOneProcess()
        && !point.isSimulated()
        && point.shape().workers() > hostCores;
  }

  private static Fields fields(ScalingPoint point) {
    Fields fields =
        new Fields().put("ranks", point.shape().ranks()).put("threads", point.shape().threads());
    if (point.isSimulated()) {
      fields.put("seconds", point.seconds().value());
    } else {
      ExperimentRunner.describe(fields, point.trials())
          .put("speedup_low", point.speedup().low())
          .put("speedup_high", point.speedup().high());
    }
    return fields
        .put("speedup", point.speedup().value())
        .put("efficiency", point.efficiency())
        .put("bottleneck", point.bottleneck())
        .put("simulated", point.isSimulated());
  }

  private List<String> row(ScalingPoint point) {
    return List.of(
        String.valueOf(point.shape().ranks()),
        String.valueOf(point.shape().threads()),
        Formatting.count(size(point)),
        Formatting.brief(point.seconds().value()),
        point.isSimulated()
            ? "simulated"
            : ExperimentRunner.interval(point.seconds().low(), point.seconds().high()),
        Formatting.brief(point.speedup().value()),
        point.isSimulated()
            ? "simulated"
            : ExperimentRunner.interval(point.speedup().low(), point.speedup().high()),
        ExperimentRunner.percent(point.efficiency()),
        point.bottleneck());
  }

  /** A replay keeps the size that all measured points share. */
  private long size(ScalingPoint point) {
    return (long) (point.isSimulated() ? points.getFirst() : point).result().number("/n");
  }

  void writeCsv(Writer out) throws IOException {
    out.write(
        "ranks,threads,n,launches,seconds,seconds_low,seconds_high,confidence,"
            + "speedup,speedup_low,speedup_high,efficiency,bottleneck,simulated\n");
    for (ScalingPoint point : points) {
      MedianInterval seconds = point.seconds();
      ScalingPoint.Speedup speedup = point.speedup();
      List<Object> cells =
          List.of(
              point.shape().ranks(),
              point.shape().threads(),
              size(point),
              point.trials().size(),
              seconds.value(),
              seconds.low(),
              seconds.high(),
              seconds.confidence(),
              speedup.value(),
              speedup.low(),
              speedup.high(),
              point.efficiency(),
              point.bottleneck(),
              point.isSimulated());
      out.write(String.join(",", cells.stream().map(ScalingSummary::cell).toList()) + "\n");
    }
  }

  private static String cell(Object value) {
    return value instanceof Double number && number.isNaN() ? "" : value.toString();
  }
}
