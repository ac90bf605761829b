package dev.tilechol.comm.job;

import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.job.Launch.Launcher;
import dev.tilechol.comm.message.ConnectedEndpoint;
import dev.tilechol.comm.message.FlowLimits;
import dev.tilechol.comm.mpi.Mpi;
import dev.tilechol.comm.mpi.MpiTransport;
import dev.tilechol.comm.transport.PacketTransport;
import dev.tilechol.comm.verbs.Port;
import dev.tilechol.comm.verbs.RendezvousFolder;
import dev.tilechol.comm.verbs.VerbsTransport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Makes this process one rank of a job of several processes. */
record JobConnector(Launch launch, JobOptions options) {
  /** On many hosts, starting MPI takes longer than any silence during a run. */
  private static final int PEER_TIMEOUTS_TO_START_MPI = 3;

  /** Each rank's part of the shared window: room for some large tiles. */
  private static final long WINDOW_BYTES = 16 << 20;

  Job join(TransportKind kind) {
    try {
      return kind == TransportKind.MPI
          ? overMpi(options.tuning().sharedWindow() ? WINDOW_BYTES : 0)
          : overVerbs();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw JobFailure.interrupted(launch.rank());
    }
  }

  private Job overMpi(long windowBytes) throws InterruptedException {
    Duration limit = options.peerTimeout().multipliedBy(PEER_TIMEOUTS_TO_START_MPI);
    Mpi mpi = Mpi.start(launch.rank(), limit);
    if (launch.launcher() != Launcher.NONE && mpi.size() != launch.size()) {
      String symptom =
          launch.size()
              + " ranks were started, but MPI sees "
              + mpi.size()
              + ", so they would not work together";
      throw mpi.library().mismatch(launch.rank(), symptom);
    }
    return mpi.size() == 1
        ? alone(TransportKind.MPI)
        : assemble(TransportKind.MPI, new MpiTransport(mpi, limit, windowBytes));
  }

  private Job overVerbs() throws InterruptedException {
    if (launch.size() == 1) {
      openPort().close();
      return alone(TransportKind.VERBS);
    }
    Path folder = options.rendezvous();
    if (folder == null) {
      return assemble(TransportKind.VERBS, connectThroughMpi());
    }
    int rank = launch.rank();
    try (var rendezvous =
        new RendezvousFolder(folder, rank, launch.size(), options.peerTimeout())) {
      // Exchanging placements involves every rank, so after it nobody still needs the files.
      return assemble(
          TransportKind.VERBS, VerbsTransport.connect(openPort(), rank, launch.size(), rendezvous));
    }
  }

  private PacketTransport connectThroughMpi() throws InterruptedException {
    try (Job helper = overMpi(0)) {
      Endpoint endpoint = helper.endpoints().getFirst();
      try {
        return VerbsTransport.connect(
            openPort(), endpoint.rank(), endpoint.size(), endpoint.collectives()::allGather);
      } catch (JobFailure e) {
        endpoint.abort(e.exitCode(), "rank " + e.rank() + ": " + e.getMessage());
        throw e;
      }
    }
  }

  private Port openPort() {
    return Port.open(System.getenv(), launch.rank());
  }

  private Job alone(TransportKind kind) {
    return new Job(kind, List.of(), options.tuning(), CpuPlacement.coresAlone(), List.of());
  }

  /** Starts the endpoint, and shares out the cores of its host. */
  private Job assemble(TransportKind kind, PacketTransport transport) throws InterruptedException {
    ConnectedEndpoint endpoint;
    try {
      endpoint =
          new ConnectedEndpoint(transport, FlowLimits.DEFAULT, options.peerTimeout().toNanos());
    } catch (JobFailure e) {
      transport.close(false);
      throw e;
    }
    try {
      CpuPlacement placement = CpuPlacement.current();
      List<CpuPlacement> everyone =
          endpoint.collectives().allGather(placement.encode()).stream()
              .map(CpuPlacement::decode)
              .toList();
      Tuning tuning =
          TuningCodec.decode(
              endpoint.collectives().broadcast(0, TuningCodec.encode(options.tuning())));
      int cores =
          placement.cores(everyone, Runtime.getRuntime().availableProcessors(), System.getenv());
      return new Job(
          kind, List.of(endpoint), tuning, cores, bindingWarnings(placement.coveredCpus(everyone)));
    } catch (RuntimeException | InterruptedException e) {
      ConnectedEndpoint.closeAll(List.of(endpoint));
      throw e;
    }
  }

  private List<String> bindingWarnings(int covered) {
    int offered = CpuPlacement.launcherCpus();
    if (launch.launcher() != Launcher.OPEN_MPI || covered >= offered) {
      return List.of();
    }
    return List.of(
        "mpirun has bound the ranks on this host to %s of its %s cores. Give mpirun --bind-to none to use them all."
            .formatted(covered, offered));
  }
}
