package dev.tilechol.comm.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where a process runs.
 *
 * @param host the same for all processes that share cores
 * @param cpus the processors that it may run on
 */
record CpuPlacement(String host, BitSet cpus) {
  static CpuPlacement current() {
    String host =
        firstLine("/proc/sys/kernel/hostname", "").orElse("")
            + "/"
            + firstLine("/proc/sys/kernel/random/boot_id", "").orElse("");
    return new CpuPlacement(host, cpusIn("/proc/self/status", "Cpus_allowed_list:"));
  }

  static CpuPlacement decode(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    int split = text.indexOf('\n');
    return new CpuPlacement(text.substring(0, split), parseCpus(text.substring(split + 1)));
  }

  byte[] encode() {
    return (host + "\n" + cpus.toString().replaceAll("[{} ]", "")).getBytes(UTF_8);
  }

  /**
   * This process's cores, when each is split evenly among the ranks that may use it.
   *
   * @param available what the JVM may use, which is less than its CPUs under a cgroup's quota
   */
  int cores(List<CpuPlacement> everyone, int available, Map<String, String> environment) {
    List<CpuPlacement> neighbours = neighbours(everyone);
    double share =
        cpus.stream()
            .mapToDouble(cpu -> 1.0 / neighbours.stream().filter(s -> s.cpus.get(cpu)).count())
            .sum();
    // A quota is taken to be the whole job's on this host, so it is split in the same proportion.
    share *= Math.min(1, (double) available / cpus.cardinality());
    return withinSlurm(Math.max(1, (int) (share + 1e-9)), environment);
  }

  /** The cores of a process that shares them with no other rank. */
  static int coresAlone() {
    return withinSlurm(Runtime.getRuntime().availableProcessors(), System.getenv());
  }

  /** Not every Slurm confines a task to the cores that it was given. */
  private static int withinSlurm(int cores, Map<String, String> environment) {
    return Math.min(cores, count(environment, "SLURM_CPUS_PER_TASK", cores));
  }

  private static int count(Map<String, String> environment, String variable, int otherwise) {
    String text = environment.getOrDefault(variable, "");
    return !text.isEmpty() && text.matches("[1-9]\\d{0,5}") ? Integer.parseInt(text) : otherwise;
  }

  /**
   * A warning if the launcher has bound the ranks on this host to fewer processors than it had.
   *
   * @param launcherCpus how many the launcher itself may use
   */
  List<String> bindingWarnings(
      List<CpuPlacement> everyone,
      Launcher launcher,
      int launcherCpus,
      Map<String, String> environment) {
    var covered = new BitSet();
    neighbours(everyone).forEach(placement -> covered.or(placement.cpus));
    int offered = launcherCpus;
    if (launcher == Launcher.SRUN) {
      // Slurm's daemon may also use the cores of other jobs. Whoever gave a number has chosen.
      boolean chosen = environment.containsKey("SLURM_CPUS_PER_TASK");
      offered = chosen ? 0 : Math.min(offered, count(environment, "SLURM_CPUS_ON_NODE", 0));
    }
    if (launcher.unbinding.isEmpty() || covered.cardinality() >= offered) {
      return List.of();
    }
    return List.of(
        "the launcher has bound the ranks on this host to %s of its %s cores. %s to use them all."
            .formatted(covered.cardinality(), offered, launcher.unbinding));
  }

  /** The same for a job of one process, which launchers bind too. */
  static List<String> bindingWarningsAlone(Launcher launcher) {
    if (launcher.unbinding.isEmpty()) {
      return List.of();
    }
    CpuPlacement own = current();
    return own.bindingWarnings(List.of(own), launcher, launcherCpus(), System.getenv());
  }

  /** How many processors the process that started this one may use. */
  static int launcherCpus() {
    return ProcessHandle.current()
        .parent()
        .map(parent -> cpusIn("/proc/" + parent.pid() + "/status", "Cpus_allowed_list:"))
        .map(BitSet::cardinality)
        .orElse(0);
  }

  /** Reads the kernel's notation, such as {@code 0-3,8}. */
  static BitSet parseCpus(String list) {
    var cpus = new BitSet();
    for (String range : list.strip().split(",", -1)) {
      String[] ends = range.split("-", -1);
      cpus.set(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1);
    }
    return cpus;
  }

  private List<CpuPlacement> neighbours(List<CpuPlacement> everyone) {
    return everyone.stream().filter(placement -> placement.host.equals(host)).toList();
  }

  private static BitSet cpusIn(String file, String label) {
    return parseCpus(
        firstLine(file, label).orElse("0-" + (Runtime.getRuntime().availableProcessors() - 1)));
  }

  /**
   * What follows the label on the first line that starts with it; empty where there is no /proc.
   */
  private static Optional<String> firstLine(String file, String label) {
    try (var in = new FileInputStream(file)) {
      for (String line : new String(in.readAllBytes(), UTF_8).split("\n", -1)) {
        if (line.startsWith(label)) {
          return Optional.of(line.substring(label.length()));
        }
      }
      return Optional.empty();
    } catch (IOException _) {
      return Optional.empty();
    }
  }
}
