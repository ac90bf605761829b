package dev.tilechol.cli.experiments;

import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.instrumentation.page.Plot;
import dev.tilechol.lab.experiments.ScalingPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/** The charts of a scaling experiment: against the workers, or the ranks if those are fixed. */
record ScalingPlots(List<ScalingPoint> points) {
  List<Plot> all() {
    var gain =
        new Measure(p -> p.speedup().value(), p -> p.speedup().low(), p -> p.speedup().high());
    List<Plot.Curve> speedup = curves(gain);
    speedup.add(ideal(this::growth));
    List<Plot.Curve> efficiency = curves(gain.times(p -> 100 / growth(p)));
    efficiency.add(ideal(_ -> 100));
    List<Plot.Curve> time =
        curves(
            new Measure(p -> p.seconds().value(), p -> p.seconds().low(), p -> p.seconds().high()));
    return List.of(
        chart(
            "Speed-up",
            "How many times faster than the first point. Bars are intervals.",
            "speed-up",
            speedup),
        chart("Efficiency", "The speed-up as a share of the ideal.", "percent", efficiency),
        chart("Time to factor", "The median of each point's launches.", "seconds", time));
  }

  /** A quantity of each point, with its interval. */
  private record Measure(
      ToDoubleFunction<ScalingPoint> value,
      ToDoubleFunction<ScalingPoint> low,
      ToDoubleFunction<ScalingPoint> high) {
    Measure times(ToDoubleFunction<ScalingPoint> factor) {
      UnaryOperator<ToDoubleFunction<ScalingPoint>> scaled =
          y -> p -> y.applyAsDouble(p) * factor.applyAsDouble(p);
      return new Measure(scaled.apply(value), scaled.apply(low), scaled.apply(high));
    }
  }

  private Plot chart(String title, String caption, String unit, List<Plot.Curve> curves) {
    return new Plot.Chart(title, caption, hasFixedWorkers() ? "ranks" : "workers", unit, curves);
  }

  /** One line, or one for each number of ranks where several of them have their own curve. */
  private List<Plot.Curve> curves(Measure y) {
    List<ScalingPoint> measured = points.stream().filter(p -> !p.isSimulated()).toList();
    Map<Integer, List<ScalingPoint>> byRanks = new TreeMap<>();
    for (ScalingPoint point : measured) {
      byRanks.computeIfAbsent(point.shape().ranks(), _ -> new ArrayList<>()).add(point);
    }
    var curves = new ArrayList<Plot.Curve>();
    if (byRanks.size() == 1 || byRanks.size() == measured.size()) {
      curves.add(line("measured", measured, y));
    } else {
      byRanks.forEach(
          (p, some) -> curves.add(line("measured, " + Formatting.count(p, "rank"), some, y)));
    }
    List<ScalingPoint> simulated = points.stream().filter(ScalingPoint::isSimulated).toList();
    if (!simulated.isEmpty()) {
      curves.add(
          Plot.Curve.dots("simulated", values(simulated, this::x), values(simulated, y.value())));
    }
    return curves;
  }

  private Plot.Curve line(String name, List<ScalingPoint> some, Measure y) {
    return new Plot.Curve(
        name,
        Plot.Style.MEASURED,
        values(some, this::x),
        values(some, y.value()),
        values(some, y.low()),
        values(some, y.high()));
  }

  private Plot.Curve ideal(ToDoubleFunction<ScalingPoint> y) {
    return Plot.Curve.guide("ideal", values(points, this::x), values(points, y));
  }

  private double growth(ScalingPoint point) {
    return (double) point.shape().workers() / firstWorkers();
  }

  private static double[] values(List<ScalingPoint> some, ToDoubleFunction<ScalingPoint> value) {
    return some.stream().mapToDouble(value).toArray();
  }

  private double x(ScalingPoint point) {
    return (double) (hasFixedWorkers() ? point.shape().ranks() : point.shape().workers());
  }

  private boolean hasFixedWorkers() {
    return points.getLast().shape().workers() == firstWorkers();
  }

  private long firstWorkers() {
    return points.getFirst().shape().workers();
  }
}
