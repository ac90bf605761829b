package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Parameter;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.statistics.Sample;
import dev.tilechol.solver.statistics.Term;
import dev.tilechol.solver.statistics.Trend;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.zip.CRC32;

/**
 * What a journal is of, as one line. Version 2 takes in only what the user gave, so that no change
 * of arithmetic makes a journal another problem's.
 */
final class FitIdentity {
  private static final double[] DISTANCES = {0.1, 0.7, 3};

  private final CRC32 data = new CRC32();

  private FitIdentity() {}

  static String line(int version, Engine engine, Trend trend, Search search) {
    Points points = trend.sample().design().points();
    var subject = new FitIdentity();
    subject.addObservations(trend.sample());
    DoubleUnaryOperator correlation = search.start().correlation();
    if (version == 1) {
      subject.add(trend.leftover());
      subject.add(Arrays.stream(DISTANCES).map(correlation).toArray());
    } else {
      subject.addTrend(trend.sample());
      if (search.start().kernel() == Kernel.CUSTOM) {
        // Without the last bits, in which the user's function may differ between machines.
        subject.add(Arrays.stream(DISTANCES).map(correlation).map(c -> (float) c).toArray());
      }
    }
    return String.join(
        " ",
        points.size() + (points.isLonLat() ? " lonlat" : " euclidean"),
        "data " + subject.data.getValue(),
        "start " + search.start(),
        "free " + Arrays.stream(Parameter.values()).filter(search::estimates).toList(),
        search.reml() ? "reml" : "ml",
        "tolerance " + engine.settings().tolerance().orElse(Double.NaN));
  }

  private void addObservations(Sample sample) {
    Points points = sample.design().points();
    for (int axis = 0; axis < points.dimensions(); axis++) {
      add(points.coordinates(axis));
    }
    if (points.hasTime()) {
      add(points.times());
    }
    add(sample.values());
    add(sample.design().noise());
  }

  private void addTrend(Sample sample) {
    switch (sample.mean()) {
      case Mean.Constant _ -> add(0);
      case Mean.Linear _ -> add(1);
      case Mean.Known(double value) -> add(2, value);
    }
    for (Term term : sample.design().terms()) {
      switch (term) {
        case Term.Numbers(_, double[] values) -> add(values);
        case Term.Labels(_, List<String> labels) ->
            labels.forEach(label -> data.update((label + "\n").getBytes(StandardCharsets.UTF_8)));
      }
    }
  }

  private void add(double... values) {
    ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * values.length);
    bytes.asDoubleBuffer().put(values);
    data.update(bytes);
  }
}
