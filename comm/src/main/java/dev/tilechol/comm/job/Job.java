package dev.tilechol.comm.job;

import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.loopback.LoopbackTransport;
import dev.tilechol.comm.loopback.Turbulence;
import dev.tilechol.comm.message.ConnectedEndpoint;
import dev.tilechol.comm.message.Limits;
import dev.tilechol.instrumentation.time.Clock;
import java.util.List;

/** This process's part of a group of connected ranks. */
public final class Job implements AutoCloseable {
  private final List<Endpoint> endpoints;
  private final List<ConnectedEndpoint> connected;

  private Job(List<ConnectedEndpoint> connected) {
    this.connected = connected;
    endpoints = connected.isEmpty() ? List.of(new SoleEndpoint()) : List.copyOf(connected);
  }

  /** A loopback job with tiny pools, late and reordered messages and a slow last rank. */
  public static Job stressed(int ranks, long seed) {
    return loopback(ranks, Limits.TINY, Turbulence.rough(seed));
  }

  private static Job loopback(int ranks, Limits limits, Turbulence turbulence) {
    return new Job(
        ranks == 1
            ? List.of()
            : LoopbackTransport.connect(ranks, Clock.SYSTEM, turbulence).stream()
                .map(port -> new ConnectedEndpoint(port, limits, Long.MAX_VALUE))
                .toList());
  }

  /**
   * Connects to the other ranks, which make the same call.
   *
   * @throws JobFailure if a library, a device or a rank is missing
   * @throws IllegalArgumentException if the options contradict each other or the launcher
   */
  public static Job open(JobOptions options) {
    return loopback(options.loopbackRanks(), Limits.DEFAULT, Turbulence.NONE);
  }

  /** The ranks in this process, in order: all of them over loopback, else one. */
  public List<Endpoint> endpoints() {
    return endpoints;
  }

  /** The transport in use; never {@code AUTO}. */
  public TransportKind transport() {
    return TransportKind.LOOPBACK;
  }

  /** The share of this host's cores that each of this process's ranks has; at least 1. */
  public int coresPerRank() {
    return Math.max(1, Runtime.getRuntime().availableProcessors() / endpoints.size());
  }

  /** What the user should know about the way that the job was launched. */
  public List<String> warnings() {
    return List.of();
  }

  /** Delivers what was posted, and waits until every rank has closed or the job has failed. */
  @Override
  public void close() {
    ConnectedEndpoint.closeAll(connected);
  }
}
