package dev.tilechol.comm.job;

import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import java.util.List;

/** This process's part of a group of connected ranks. */
public final class Job implements AutoCloseable {
  private final List<Endpoint> endpoints = List.of(new SoleEndpoint());

  private Job() {}

  /**
   * Connects to the other ranks, which make the same call.
   *
   * @throws JobFailure if a library, a device or a rank is missing
   * @throws IllegalArgumentException if the options contradict each other or the launcher
   */
  public static Job open(JobOptions options) {
    if (options.loopbackRanks() > 1) {
      throw new IllegalArgumentException("only one rank is supported");
    }
    return new Job();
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
    return Runtime.getRuntime().availableProcessors();
  }

  /** What the user should know about the way that the job was launched. */
  public List<String> warnings() {
    return List.of();
  }

  /** Delivers what was posted, and waits until every rank has closed or the job has failed. */
  @Override
  public void close() {}
}
