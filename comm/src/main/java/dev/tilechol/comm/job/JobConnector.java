package dev.tilechol.comm.job;

import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.message.ConnectedEndpoint;
import dev.tilechol.comm.message.FlowLimits;
import dev.tilechol.comm.mpi.Mpi;
import dev.tilechol.comm.mpi.MpiTransport;
import dev.tilechol.comm.transport.PacketTransport;
import dev.tilechol.comm.verbs.Port;
import dev.tilechol.comm.verbs.RendezvousFolder;
import dev.tilechol.comm.verbs.VerbsTransport;
import java.nio.ByteBuffer;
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
    Mpi mpi = startMpi();
    return mpi.size() == 1
        ? alone(TransportKind.MPI)
        : assemble(TransportKind.MPI, new MpiTransport(mpi, startLimit(), windowBytes));
  }

  private Duration startLimit() {
    return options.peerTimeout().multipliedBy(PEER_TIMEOUTS_TO_START_MPI);
  }

  private Mpi startMpi() {
    Mpi mpi = Mpi.start(launch.rank(), startLimit());
    if (!launch.allowsSize(mpi.size())) {
      String symptom =
          "%s%s ranks were started, but MPI sees %s, so they would not work together"
              .formatted(launch.sizeIsKnown() ? "" : "at least ", launch.leastSize(), mpi.size());
      throw mpi.library().mismatch(launch.rank(), symptom);
    }
    return mpi;
  }

  private Job overVerbs() throws InterruptedException {
    int size = launch.sizeIsKnown() ? launch.leastSize() : startMpi().size();
    if (size == 1) {
      openPort().close();
      return alone(TransportKind.VERBS);
    }
    Path folder = options.rendezvous();
    if (folder == null) {
      return assemble(TransportKind.VERBS, connectThroughMpi());
    }
    int rank = launch.rank();
    try (var rendezvous = new RendezvousFolder(folder, rank, size, options.peerTimeout())) {
      // Exchanging placements involves every rank, so after it nobody still needs the files.
      return assemble(
          TransportKind.VERBS, VerbsTransport.connect(openPort(), rank, size, rendezvous));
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
    return new Job(
        kind,
        List.of(),
        options.tuning(),
        CpuPlacement.coresAlone(),
        CpuPlacement.bindingWarningsAlone(launch.launcher()));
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
      endpoint.setPeerTimeout(longestPeerTimeoutNanos(endpoint));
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
          kind,
          List.of(endpoint),
          tuning,
          cores,
          placement.bindingWarnings(
              everyone, launch.launcher(), CpuPlacement.launcherCpus(), System.getenv()));
    } catch (RuntimeException | InterruptedException e) {
      ConnectedEndpoint.closeAll(List.of(endpoint));
      throw e;
    }
  }

  /** A rank with a larger heap pauses for longer, and the others must allow for that. */
  private long longestPeerTimeoutNanos(Endpoint endpoint) throws InterruptedException {
    byte[] own = ByteBuffer.allocate(Long.BYTES).putLong(options.peerTimeout().toNanos()).array();
    return endpoint.collectives().allGather(own).stream()
        .mapToLong(bytes -> ByteBuffer.wrap(bytes).getLong())
        .max()
        .orElseThrow();
  }
}
