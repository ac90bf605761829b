package dev.tilechol.cli.options;

import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.frame.Values;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.job.JobOptions;
import dev.tilechol.comm.job.Launch;
import dev.tilechol.comm.job.TransportKind;
import dev.tilechol.solver.api.SolverBuilder;
import dev.tilechol.solver.api.Transport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The options that say how ranks reach each other. */
public final class TransportOptions {
  @Option(
      names = "--transport",
      paramLabel = "NAME",
      converter = TransportName.class,
      description = "auto (default: mpi under mpirun or srun), loopback, mpi or verbs.")
  private Transport transport = Transport.AUTO;

  @Option(
      names = "--rendezvous",
      paramLabel = "DIR",
      description = "A shared folder where verbs ranks meet without MPI.")
  private @Nullable Path rendezvous;

  @Option(
      names = "--peer-timeout",
      paramLabel = "SECONDS",
      description = "How long another process may stay silent. Default: 20, more for a huge heap.")
  private @Nullable Double peerTimeoutSeconds;

  void applyTo(SolverBuilder builder) {
    builder.transport(transport).peerTimeout(peerTimeout());
    if (rendezvous != null) {
      builder.rendezvous(rendezvous);
    }
  }

  /** Whether these options put all the ranks inside this process. */
  public boolean isLoopback() {
    try {
      return transport == Transport.LOOPBACK
          || (transport == Transport.AUTO && rendezvous == null && Launch.current().isAlone());
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  /** The options of a job with so many ranks inside this process. */
  public JobOptions job(int ranks, Tuning tuning) {
    return new JobOptions(
        TransportKind.valueOf(transport.name()), ranks, rendezvous, peerTimeout(), tuning);
  }

  private Duration peerTimeout() {
    Duration limit =
        peerTimeoutSeconds == null
            ? JobOptions.DEFAULT_PEER_TIMEOUT
            : Duration.ofNanos((long) (peerTimeoutSeconds * 1e9));
    if (!limit.isPositive()) {
      throw new UsageException("--peer-timeout must be positive");
    }
    return limit;
  }

  static final class TransportName implements ITypeConverter<Transport> {
    @Override
    public Transport convert(String text) {
      return Values.choice(text, List.of(Transport.values()));
    }
  }
}
