package dev.tilechol.comm.job;

import dev.tilechol.comm.endpoint.Tuning;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How to open a job.
 *
 * @param loopbackRanks the number of ranks inside this process; above 1 only for loopback
 * @param rendezvous where verbs ranks exchange addresses; without it they use MPI
 * @param peerTimeout how long a rank may stay silent before it is taken for dead; the longest holds
 *     for all ranks
 * @param tuning rank 0's holds for all ranks
 */
public record JobOptions(
    TransportKind transport,
    int loopbackRanks,
    @Nullable Path rendezvous,
    Duration peerTimeout,
    Tuning tuning) {
  public static final Duration DEFAULT_PEER_TIMEOUT =
      peerTimeoutFor(Runtime.getRuntime().maxMemory());

  /** Far from overflowing a count of nanoseconds. */
  private static final Duration FOR_EVER = Duration.ofDays(3650);

  public JobOptions {
    if (loopbackRanks < 1) {
      throw new IllegalArgumentException("a job needs at least one rank, not " + loopbackRanks);
    }
    if (!peerTimeout.isPositive()) {
      throw new IllegalArgumentException("the peer timeout must be positive");
    }
    peerTimeout = peerTimeout.compareTo(FOR_EVER) > 0 ? FOR_EVER : peerTimeout;
  }

  public JobOptions(
      TransportKind transport, int loopbackRanks, @Nullable Path rendezvous, Duration peerTimeout) {
    this(transport, loopbackRanks, rendezvous, peerTimeout, Tuning.DEFAULT);
  }

  public static JobOptions loopback(int ranks) {
    return new JobOptions(TransportKind.LOOPBACK, ranks, null, DEFAULT_PEER_TIMEOUT);
  }

  /**
   * 20 s, or half a second for each GiB of a larger heap. A full collection stops the heartbeats,
   * and takes up to a tenth of a second for each GiB where it has a core to itself.
   */
  static Duration peerTimeoutFor(long heapBytes) {
    return Duration.ofSeconds(Math.max(20, heapBytes >> 31));
  }

  /** Settles {@code AUTO}, and refuses what could not work under the given launch. */
  TransportKind transportFor(Launch launch) {
    TransportKind chosen = transport;
    if (chosen == TransportKind.AUTO) {
      TransportKind plain = launch.isAlone() ? TransportKind.LOOPBACK : TransportKind.MPI;
      chosen = rendezvous != null ? TransportKind.VERBS : plain;
    }
    if (loopbackRanks > 1 && chosen != TransportKind.LOOPBACK) {
      throw new IllegalArgumentException(
          "over "
              + chosen.label()
              + " each process is one rank, so it cannot hold "
              + loopbackRanks
              + "; the launcher sets their number");
    }
    if (rendezvous != null && chosen != TransportKind.VERBS) {
      throw new IllegalArgumentException(
          "a rendezvous folder is for the verbs transport, not for " + chosen.label());
    }
    boolean byHand = launch.launcher() == Launcher.BY_HAND && !launch.isAlone();
    if (byHand && rendezvous == null && chosen != TransportKind.LOOPBACK) {
      throw new IllegalArgumentException(
          "ranks numbered by TILECHOL_RANK and TILECHOL_SIZE need the verbs transport and a rendezvous folder to find each other");
    }
    return chosen;
  }
}
