package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.CovarianceParameter;
import dev.tilechol.inputs.api.FactorKind;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Parameter;
import dev.tilechol.solver.api.Transform;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.statistics.ObservedSample;
import dev.tilechol.solver.statistics.Trend;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.zip.CRC32;

/**
 * What a journal is of, as one line. It takes in only what the user gave, so that no change of
 * arithmetic makes a journal another problem's.
 */
final class FitIdentity {
  private static final double[] DISTANCES = {0.1, 0.7, 3};

  private final CRC32 data = new CRC32();

  private FitIdentity() {}

  static String line(Engine engine, Trend trend, FitOptions options, ParameterSpace space) {
    Points points = trend.sample().sites().points();
    var identity = new FitIdentity();
    identity.addObservations(trend.sample());
    identity.addTrend(trend.sample());
    options.start().terms().stream()
        .flatMap(term -> term.factors().stream())
        .filter(factor -> factor.kind() == FactorKind.CUSTOM)
        .forEach(factor -> identity.addCustom(factor.correlation()));
    List<CovarianceParameter> free = space.parameters().free();
    boolean plain = space.parameters().all().stream().allMatch(p -> p.name().indexOf('.') < 0);
    return String.join(
        " ",
        points.size() + (points.isLonLat() ? " lonlat" : " euclidean"),
        "data " + identity.data.getValue(),
        "start " + options.start().toString().replaceAll("\\R", " "),
        "free "
            + (plain
                ? Arrays.stream(Parameter.values()).filter(options::estimates).toList()
                : free.stream().map(space.parameters()::index).toList()),
        options.isReml() ? "reml" : "ml",
        "tolerance " + engine.settings().tolerance().orElse(Double.NaN));
  }

  private void addObservations(ObservedSample sample) {
    Points points = sample.sites().points();
    for (int axis = 0; axis < points.dimensions(); axis++) {
      add(points.coordinates(axis));
    }
    if (points.hasTime()) {
      add(points.times());
    }
    int own = points.dimensions() + (points.hasTime() ? 1 : 0);
    for (int column = own; column < points.columnNames().size(); column++) {
      add(points.column(column));
    }
    points.labelNames().forEach(name -> addLabels(points.labels(name)));
    add(sample.values());
    add(sample.noise());
    if (sample.transform() != Transform.NONE) {
      data.update(sample.transform().name().getBytes(StandardCharsets.UTF_8));
    }
  }

  private void addTrend(ObservedSample sample) {
    switch (sample.mean()) {
      case Mean.Constant _ -> add(0);
      case Mean.Linear _ -> add(1);
      case Mean.Known(double value) -> add(2, value);
    }
    for (String name : sample.sites().covariateNames()) {
      sample.sites().covariate(name).ifPresent(this::add);
      sample.sites().categories(name).ifPresent(this::addLabels);
    }
  }

  /** Without the last bits, in which the user's function may differ between machines. */
  private void addCustom(DoubleUnaryOperator correlation) {
    add(Arrays.stream(DISTANCES).map(correlation).map(c -> (float) c).toArray());
  }

  private void addLabels(List<String> labels) {
    labels.forEach(label -> data.update((label + "\n").getBytes(StandardCharsets.UTF_8)));
  }

  private void add(double... values) {
    ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * values.length);
    bytes.asDoubleBuffer().put(values);
    data.update(bytes);
  }
}
