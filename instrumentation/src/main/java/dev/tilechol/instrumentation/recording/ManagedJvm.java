package dev.tilechol.instrumentation.recording;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.management.CompilationMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.OperatingSystemMXBean;
import java.lang.management.RuntimeMXBean;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JVM's own account of its pauses, its compiler and its processor time. */
final class ManagedJvm implements JvmMeter {
  @Override
  public Reading read() {
    long pauseMillis = 0;
    for (GarbageCollectorMXBean collector : Beans.COLLECTORS) {
      // ZGC and Shenandoah report their concurrent cycles, which stop nobody, as a collector too.
      if (!collector.getName().endsWith("Cycles")) {
        pauseMillis += Math.max(0, collector.getCollectionTime());
      }
    }
    CompilationMXBean compiler = Beans.COMPILER;
    boolean timed = compiler != null && compiler.isCompilationTimeMonitoringSupported();
    return new Reading(
        MILLISECONDS.toNanos(Beans.RUNTIME.getUptime()),
        MILLISECONDS.toNanos(pauseMillis),
        MILLISECONDS.toNanos(compiler != null && timed ? compiler.getTotalCompilationTime() : 0),
        Beans.SYSTEM instanceof com.sun.management.OperatingSystemMXBean system
            ? Math.max(0, system.getProcessCpuTime())
            : 0);
  }

  /** Loading the beans takes tens of milliseconds, which a short run should not pay. */
  private static final class Beans {
    static final List<GarbageCollectorMXBean> COLLECTORS =
        ManagementFactory.getGarbageCollectorMXBeans();
    static final @Nullable CompilationMXBean COMPILER = ManagementFactory.getCompilationMXBean();
    static final OperatingSystemMXBean SYSTEM = ManagementFactory.getOperatingSystemMXBean();
    static final RuntimeMXBean RUNTIME = ManagementFactory.getRuntimeMXBean();
  }
}
