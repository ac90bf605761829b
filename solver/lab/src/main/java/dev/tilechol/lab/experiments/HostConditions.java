package dev.tilechol.lab.experiments;

import dev.tilechol.solver.profile.Hardware;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The host that conducts an experiment. What the system does not tell is empty. */
public record HostConditions(
    String host, String processor, int cores, String system, String java, String javaOptions) {

  public static HostConditions current() {
    return new HostConditions(
        hostName(),
        Hardware.processorName(),
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name") + " " + System.getProperty("os.version"),
        Runtime.version().toString(),
        System.getenv().getOrDefault("TILECHOL_JAVA_OPTS", ""));
  }

  /** What must not change within an experiment. A batch job may resume on a like host. */
  public String kind() {
    return String.join("; ", processor, cores + " cores", "Java " + java, javaOptions);
  }

  private static String hostName() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    } catch (IOException _) {
      return "";
    }
  }
}
