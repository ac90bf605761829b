package dev.tilechol.comm.job;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How to open a job.
 *
 * @param loopbackRanks the number of ranks inside this process; above 1 only for loopback
 * @param rendezvous where verbs ranks exchange addresses; without it they use MPI
 * @param peerTimeout how long a rank may stay silent before it is taken for dead
 */
public record JobOptions(
    TransportKind transport, int loopbackRanks, @Nullable Path rendezvous, Duration peerTimeout) {
  public static final Duration DEFAULT_PEER_TIMEOUT = Duration.ofSeconds(20);

  public JobOptions {
    if (loopbackRanks < 1) {
      throw new IllegalArgumentException("a job needs at least one rank, not " + loopbackRanks);
    }
    if (!peerTimeout.isPositive()) {
      throw new IllegalArgumentException("the peer timeout must be positive");
    }
  }

  public static JobOptions loopback(int ranks) {
    return new JobOptions(TransportKind.LOOPBACK, ranks, null, DEFAULT_PEER_TIMEOUT);
  }
}
