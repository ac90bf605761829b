package dev.tilechol.tlr.simd;

import java.util.Optional;

/** The kernels that this JVM runs, chosen once. */
public final class Simd {
  private static final Optional<String> FALLBACK_REASON = VectorSupport.obstacle();

  public static final Kernels KERNELS =
      FALLBACK_REASON.isEmpty() ? new VectorKernels() : new ScalarKernels();

  public static final RadialKernels RADIAL =
      FALLBACK_REASON.isEmpty() ? new VectorRadialKernels() : new ScalarRadialKernels();

  public static final BlockKernels BLOCKS =
      FALLBACK_REASON.isEmpty() ? new VectorBlockKernels() : new ScalarBlockKernels();

  private Simd() {}

  /** The vector width in bits, or 0 for the scalar kernels. */
  public static int bits() {
    return FALLBACK_REASON.isEmpty() ? KERNELS.lanes() * Double.SIZE : 0;
  }

  /** Why the scalar kernels were taken, if they were. */
  public static Optional<String> fallbackReason() {
    return FALLBACK_REASON;
  }
}
