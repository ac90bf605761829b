package dev.tilechol.solver.profile;

import dev.tilechol.tlr.simd.Simd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The kind of machine that a profile was measured on.
 *
 * @param cores those that were open to the process
 * @param simd the vector width in bits, or 0 for the scalar kernels
 */
public record Hardware(String processor, int cores, int simd) {
  /** A launcher may give a rank only some of the cores, so their number may differ this much. */
  private static final long CORES_APART = 2;

  public static Hardware current() {
    return new Hardware(processorName(), Runtime.getRuntime().availableProcessors(), Simd.bits());
  }

  /** Empty if the system does not tell. */
  public static String processorName() {
    try {
      return Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
          .filter(line -> line.startsWith("model name"))
          .map(line -> line.replaceFirst(".*?: ", ""))
          .findFirst()
          .orElse("");
    } catch (IOException _) {
      return "";
    }
  }

  boolean isLike(Hardware other) {
    return processor.equals(other.processor)
        && simd == other.simd
        && Math.max(cores, other.cores) <= CORES_APART * Math.min(cores, other.cores);
  }

  public String text() {
    String unit = simd == 0 ? "scalar kernels" : simd + "-bit vectors";
    return (processor.isEmpty() ? "" : processor + ", ")
        + cores
        + (cores == 1 ? " core, " : " cores, ")
        + unit;
  }
}
