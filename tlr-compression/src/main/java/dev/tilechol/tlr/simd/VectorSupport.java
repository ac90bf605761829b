package dev.tilechol.tlr.simd;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import jdk.incubator.vector.DoubleVector;

/**
 * Finds out whether vector code would be fast here. Where it is not, it is far slower than none.
 */
final class VectorSupport {
  private VectorSupport() {}

  /** What stands in the way of the vector kernels, with its cure where there is one. */
  static Optional<String> obstacle() {
    try {
      // In this order the start-up cache, made without the Vector API, gets the compiler's check.
      return compilerObstacle().or(VectorSupport::vectorObstacle);
    } catch (LinkageError | IllegalArgumentException notHotSpot) {
      return Optional.of("this JVM is not HotSpot, or lacks the module jdk.management");
    }
  }

  private static Optional<String> vectorObstacle() {
    try {
      int bits = DoubleVector.SPECIES_PREFERRED.vectorBitSize();
      return bits < 128 || bits > 512
          ? Optional.of("there are no kernels for vectors of " + bits + " bits")
          : Optional.empty();
    } catch (LinkageError absent) {
      return Optional.of(
          "the Vector API is not loaded; start Java with --add-modules jdk.incubator.vector");
    }
  }

  private static Optional<String> compilerObstacle() {
    var vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    boolean stopsEarly =
        isOn(vm, "TieredCompilation")
            && Integer.parseInt(vm.getVMOption("TieredStopAtLevel").getValue()) < 4;
    if (stopsEarly || !isOn(vm, "UseCompiler")) {
      return Optional.of("the C2 compiler is off; remove -Xint or -XX:TieredStopAtLevel");
    }
    return isOn(vm, "UseFMA")
        ? Optional.empty()
        : Optional.of("this processor or JVM has no fused multiply-add");
  }

  private static boolean isOn(HotSpotDiagnosticMXBean vm, String flag) {
    return Boolean.parseBoolean(vm.getVMOption(flag).getValue());
  }
}
