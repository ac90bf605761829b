package dev.tilechol.solver.cli.experiments;

import dev.tilechol.instrumentation.page.Plot;
import dev.tilechol.solver.cli.frame.Text;
import dev.tilechol.solver.experiments.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** The charts of a scaling experiment: against the workers, or the ranks if those are fixed. */
record ScalingPlots(List<Point> points) {
  List<Plot> all() {
    List<Plot.Curve> speedup = curves(p -> p.speedup().value());
    speedup.add(ends(p -> p.speedup().low(), p -> p.speedup().high()));
    speedup.add(line("ideal", points, p -> (double) p.shape().workers() / firstWorkers()));
    List<Plot.Curve> efficiency = curves(p -> 100 * p.efficiency());
    efficiency.add(line("ideal", points, _ -> 100));
    List<Plot.Curve> time = curves(p -> p.seconds().value());
    time.add(ends(p -> p.seconds().low(), p -> p.seconds().high()));
    return List.of(
        chart("Speed-up", "How many times faster than the first point.", "speed-up", speedup),
        chart("Efficiency", "The speed-up as a share of the ideal.", "percent", efficiency),
        chart("Time to factor", "The median of each point's launches.", "seconds", time));
  }

  private Plot chart(String title, String caption, String unit, List<Plot.Curve> curves) {
    return new Plot.Chart(title, caption, hasFixedWorkers() ? "ranks" : "workers", unit, curves);
  }

  /** One line, or one for each number of ranks where several of them have their own curve. */
  private List<Plot.Curve> curves(ToDoubleFunction<Point> y) {
    List<Point> measured = points.stream().filter(p -> !p.isSimulated()).toList();
    Map<Integer, List<Point>> byRanks = new TreeMap<>();
    for (Point point : measured) {
      byRanks.computeIfAbsent(point.shape().ranks(), _ -> new ArrayList<>()).add(point);
    }
    var curves = new ArrayList<Plot.Curve>();
    if (byRanks.size() == 1 || byRanks.size() == measured.size()) {
      curves.add(line("measured", measured, y));
    } else {
      byRanks.forEach((p, some) -> curves.add(line("measured, " + Text.count(p, "rank"), some, y)));
    }
    List<Point> simulated = points.stream().filter(Point::isSimulated).toList();
    if (!simulated.isEmpty()) {
      curves.add(Plot.Curve.dots("simulated", values(simulated, this::x), values(simulated, y)));
    }
    return curves;
  }

  private Plot.Curve ends(ToDoubleFunction<Point> low, ToDoubleFunction<Point> high) {
    return Plot.Curve.dots("ends of the intervals", both(this::x, this::x), both(low, high));
  }

  private double[] both(ToDoubleFunction<Point> first, ToDoubleFunction<Point> second) {
    return DoubleStream.concat(
            points.stream().mapToDouble(first), points.stream().mapToDouble(second))
        .toArray();
  }

  private Plot.Curve line(String name, List<Point> some, ToDoubleFunction<Point> y) {
    return Plot.Curve.line(name, values(some, this::x), values(some, y));
  }

  private static double[] values(List<Point> some, ToDoubleFunction<Point> value) {
    return some.stream().mapToDouble(value).toArray();
  }

  private double x(Point point) {
    return (double) (hasFixedWorkers() ? point.shape().ranks() : point.shape().workers());
  }

  private boolean hasFixedWorkers() {
    return points.getLast().shape().workers() == firstWorkers();
  }

  private long firstWorkers() {
    return points.getFirst().shape().workers();
  }
}
