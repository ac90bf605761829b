package dev.tilechol.lab.tuning;

import dev.tilechol.comm.job.TransportKind;
import dev.tilechol.dag.schedule.SpeedUps;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.profile.Hardware;
import dev.tilechol.solver.profile.Profile;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** What is measured on the cores of one rank. */
public record CoreTuning(int workers, SpeedUps speedUps, TileSizeTrials tiles) {
  /** Measures in this process alone. The listener hears what is being timed. */
  public static CoreTuning measure(SymmetricMatrix matrix, int workers, Consumer<String> stage) {
    TileSizeTrials tiles = TileSizeTrials.measure(matrix, workers, stage);
    stage.accept("moldable tasks");
    try {
      return new CoreTuning(workers, SpeedUpMeter.measure(workers), tiles);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    }
  }

  /** The speed-ups on 1, 2 and more workers, by the flops of a step. */
  public Map<Long, List<Double>> curves() {
    Map<Long, List<Double>> curves = new TreeMap<>();
    speedUps.curves().forEach(curve -> curves.put(curve.flops(), curve.byWorkers()));
    return curves;
  }

  /** The workers that a step of so many flops gets when all are free. */
  public int allotted(long flops) {
    return speedUps.allot(flops, workers);
  }

  /** The profile of this machine, with its network. */
  public Profile profile(TransportKind transport, NetworkTuning network) {
    return new Profile(
        Hardware.current(),
        tiles.chosen().scale(),
        speedUps,
        transport,
        network.fit().model(),
        network.tuning());
  }
}
