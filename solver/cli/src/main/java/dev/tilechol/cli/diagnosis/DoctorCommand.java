package dev.tilechol.cli.diagnosis;

import com.sun.management.OperatingSystemMXBean;
import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.job.Launch;
import dev.tilechol.comm.mpi.MpiLibrary;
import dev.tilechol.comm.verbs.Port;
import dev.tilechol.tlr.simd.Simd;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine.Command;

/** Says what this machine offers. It starts no MPI job, so it is safe on a login node. */
@Command(
    name = "doctor",
    header = "Say what this machine offers, and how to get what it lacks.",
    description =
        "Looks at Java, the vector unit, cores, memory, MPI and RDMA. One machine needs neither MPI"
            + " nor RDMA, so their absence is no error.",
    footer = {"  tilechol doctor", "  srun -N 1 tilechol doctor --json"})
public final class DoctorCommand implements Subcommand {
  private final Map<String, String> environment;

  DoctorCommand() {
    this(System.getenv());
  }

  DoctorCommand(Map<String, String> environment) {
    this.environment = environment;
  }

  @Override
  public Result run(Console console) {
    var result = new Result();
    String java = Runtime.version().toString();
    result.put("java", java);
    result.row("Java", java + " in " + System.getProperty("java.home"));
    addVectors(result);
    addShare(result);

    int rank = Launch.current().rank();
    addNetwork(result, "mpi", "MPI", () -> MpiLibrary.find(environment, rank).description());
    addNetwork(
        result,
        "verbs",
        "RDMA",
        () -> {
          try (Port port = Port.open(environment, rank)) {
            return port.description();
          }
        });
    return result;
  }

  private static void addVectors(Result result) {
    result.put("simd", Simd.bits());
    result.row("Vectors", Simd.bits() > 0 ? Simd.bits() + " bits" : "not used, so runs are slow");
    Simd.fallbackReason().ifPresent(reason -> result.paragraph("Vectors: " + reason));
  }

  private static void addShare(Result result) {
    int cores = Runtime.getRuntime().availableProcessors();
    long heap = Runtime.getRuntime().maxMemory();
    long memory =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    result.put("cores", cores).put("memory_bytes", memory).put("heap_bytes", heap);
    result.row("Cores", cores + " open to this process");
    result.row(
        "Memory",
        Formatting.bytes(memory) + ", of which the heap may take " + Formatting.bytes(heap));
  }

  static void addNetwork(Result result, String key, String label, Supplier<String> probe) {
    try {
      String found = probe.get();
      result.put(key + ".available", true).put(key + ".detail", found);
      result.row(label, found);
    } catch (JobFailure missing) {
      String cure = String.valueOf(missing.getMessage());
      result.put(key + ".available", false).put(key + ".detail", cure);
      result.row(label, "not available").paragraph(label + ": " + cure);
    }
  }
}
