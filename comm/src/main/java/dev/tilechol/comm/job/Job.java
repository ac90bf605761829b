package dev.tilechol.comm.job;

import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.loopback.LoopbackTransport;
import dev.tilechol.comm.loopback.NetworkStress;
import dev.tilechol.comm.message.ConnectedEndpoint;
import dev.tilechol.comm.message.FlowLimits;
import dev.tilechol.instrumentation.time.Clock;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** This process's part of a group of connected ranks. */
public final class Job implements AutoCloseable {
  /** Ranks in one process die together, so they need no heartbeats. */
  private static final long NO_TIMEOUT = Long.MAX_VALUE;

  private final TransportKind transport;
  private final List<ConnectedEndpoint> connected;
  private final List<Endpoint> endpoints;
  private final int coresPerRank;
  private final List<String> warnings;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** With nothing connected, the job has one rank. */
  Job(
      TransportKind transport,
      List<ConnectedEndpoint> connected,
      Tuning tuning,
      int cores,
      List<String> warnings) {
    this.transport = transport;
    this.connected = connected;
    this.warnings = warnings;
    endpoints = connected.isEmpty() ? List.of(new SingleRankEndpoint()) : List.copyOf(connected);
    for (Endpoint endpoint : endpoints) {
      endpoint.tune(tuning);
    }
    coresPerRank = Math.max(1, cores / endpoints.size());
  }

  /**
   * Connects to the other ranks, which make the same call.
   *
   * @throws JobFailure if a library, a device or a rank is missing
   * @throws IllegalArgumentException if the options contradict each other or the launcher
   */
  public static Job open(JobOptions options) {
    Launch launch = Launch.current();
    TransportKind transport = options.transportFor(launch);
    if (transport != TransportKind.LOOPBACK) {
      return new JobConnector(launch, options).join(transport);
    }
    List<String> warnings =
        launch.isAlone()
            ? CpuPlacement.bindingWarningsAlone(launch.launcher())
            : List.of(
                "a launcher started this process as a rank, but over the loopback transport each process does the whole job alone.");
    return loopback(
        options.loopbackRanks(),
        FlowLimits.DEFAULT,
        NetworkStress.NONE,
        options.tuning(),
        warnings);
  }

  /** A loopback job with tiny pools, late and reordered messages and a slow last rank. */
  public static Job stressed(int ranks, long seed) {
    return loopback(ranks, FlowLimits.TINY, NetworkStress.rough(seed), Tuning.DEFAULT, List.of());
  }

  /** The ranks in this process, in order: all of them over loopback, else one. */
  public List<Endpoint> endpoints() {
    return endpoints;
  }

  /** The transport in use; never {@code AUTO}. */
  public TransportKind transport() {
    return transport;
  }

  /** The share of this host's cores that each of this process's ranks has; at least 1. */
  public int coresPerRank() {
    return coresPerRank;
  }

  /** What the user should know about the way that the job was launched. */
  public List<String> warnings() {
    return warnings;
  }

  /**
   * Delivers what was posted, and waits until every rank has closed or the job has failed. Ranks
   * that still wait for this one fail.
   */
  @Override
  public void close() {
    if (!connected.isEmpty() && !closed.getAndSet(true)) {
      ConnectedEndpoint.closeAll(connected);
      if (transport != TransportKind.LOOPBACK) {
        Endpoint own = endpoints.getFirst();
        System.getLogger("dev.tilechol")
            .log(Level.DEBUG, () -> "rank " + own.rank() + " sent " + own.traffic());
      }
    }
  }

  private static Job loopback(
      int ranks, FlowLimits limits, NetworkStress stress, Tuning tuning, List<String> warnings) {
    List<ConnectedEndpoint> connected =
        ranks == 1
            ? List.of()
            : LoopbackTransport.connect(ranks, Clock.SYSTEM, stress).stream()
                .map(port -> new ConnectedEndpoint(port, limits, NO_TIMEOUT))
                .toList();
    return new Job(TransportKind.LOOPBACK, connected, tuning, CpuPlacement.coresAlone(), warnings);
  }
}
