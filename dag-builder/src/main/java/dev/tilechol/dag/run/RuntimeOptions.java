package dev.tilechol.dag.run;

import dev.tilechol.comm.cost.CostModel;
import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.dag.perturb.Perturbation;
import dev.tilechol.dag.remote.MulticastTree;
import dev.tilechol.dag.schedule.Methods;
import dev.tilechol.dag.schedule.SpeedUps;

/**
 * How a rank runs graphs. None of this changes what a graph computes.
 *
 * @param budgetBytes how much of other ranks' values to fetch ahead of need
 * @param network what messages cost where nothing is planted
 */
public record RuntimeOptions(
    int workers,
    MulticastTree multicast,
    long budgetBytes,
    Perturbation perturbation,
    Methods methods,
    CostModel network,
    SpeedUps speedUps) {
  private static final long BASE_BUDGET_BYTES = 32L << 20;
  private static final long BUDGET_BYTES_PER_WORKER = 16L << 20;
  private static final int CODEC_THREADS_FROM_WORKERS = 8;
  private static final int WORKERS_PER_CODEC_THREAD = 4;

  /** So many can fill a fast link both ways. */
  private static final int MOST_CODEC_THREADS = 8;

  /** A shorter message is decoded sooner than another thread could be woken for it. */
  private static final int DECODED_APART_FROM_BYTES = 64 << 10;

  public RuntimeOptions {
    if (workers < 1 || budgetBytes < 0 || budgetBytes > Long.MAX_VALUE / 2) {
      throw new IllegalArgumentException(
          "no rank runs with " + workers + " workers and a budget of " + budgetBytes + " bytes");
    }
  }

  public static RuntimeOptions of(int workers) {
    long budgetBytes = BASE_BUDGET_BYTES + workers * BUDGET_BYTES_PER_WORKER;
    return new RuntimeOptions(
        workers,
        MulticastTree.AUTO,
        budgetBytes,
        Perturbation.NONE,
        Methods.DEFAULT,
        CostModel.DEFAULT,
        SpeedUps.UNMEASURED);
  }

  public RuntimeOptions withMulticast(MulticastTree tree) {
    return new RuntimeOptions(workers, tree, budgetBytes, perturbation, methods, network, speedUps);
  }

  public RuntimeOptions withPerturbation(Perturbation faults) {
    return new RuntimeOptions(workers, multicast, budgetBytes, faults, methods, network, speedUps);
  }

  public RuntimeOptions withMethods(Methods chosen) {
    return new RuntimeOptions(
        workers, multicast, budgetBytes, perturbation, chosen, network, speedUps);
  }

  public RuntimeOptions withNetwork(CostModel model) {
    return new RuntimeOptions(
        workers, multicast, budgetBytes, perturbation, methods, model, speedUps);
  }

  public RuntimeOptions withSpeedUps(SpeedUps curves) {
    return new RuntimeOptions(
        workers, multicast, budgetBytes, perturbation, methods, network, curves);
  }

  /** The threads that encode and decode values; with none, the progress thread does. */
  public int codecThreads() {
    return workers < CODEC_THREADS_FROM_WORKERS
        ? 0
        : Math.min(workers / WORKERS_PER_CODEC_THREAD, MOST_CODEC_THREADS);
  }

  /** Whether a message of so many bytes is decoded by a codec thread. */
  public boolean decodesApart(int bytes) {
    return codecThreads() > 0 && bytes >= DECODED_APART_FROM_BYTES;
  }

  /** What messages cost at a stage of the graph, with the latency and bandwidth planted there. */
  CostModel networkAt(double stage) {
    return network.behind(perturbation.link(Link.IDEAL, stage));
  }
}
