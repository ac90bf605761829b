package dev.tilechol.solver.experiments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The host that conducts an experiment. What the system does not tell is empty. */
public record Conditions(
    String host, String processor, int cores, String system, String java, String javaOptions) {

  public static Conditions current() {
    return new Conditions(
        line("/proc/sys/kernel/hostname", ""),
        line("/proc/cpuinfo", "model name").replaceFirst(".*?: ", ""),
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name") + " " + System.getProperty("os.version"),
        Runtime.version().toString(),
        System.getenv().getOrDefault("TILECHOL_JAVA_OPTS", ""));
  }

  /** What must not change within an experiment. A batch job may resume on a like host. */
  public String kind() {
    return String.join("; ", processor, cores + " cores", "Java " + java, javaOptions);
  }

  private static String line(String file, String start) {
    try {
      return Files.readAllLines(Path.of(file)).stream()
          .filter(line -> line.startsWith(start))
          .findFirst()
          .orElse("");
    } catch (IOException _) {
      return "";
    }
  }
}
