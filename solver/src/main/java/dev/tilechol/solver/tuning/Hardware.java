package dev.tilechol.solver.tuning;

import dev.tilechol.solver.experiments.Conditions;
import dev.tilechol.tlr.simd.Simd;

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
    Conditions host = Conditions.current();
    return new Hardware(host.processor(), host.cores(), Simd.bits());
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
