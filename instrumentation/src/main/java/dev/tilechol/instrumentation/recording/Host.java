package dev.tilechol.instrumentation.recording;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** What the machine, or the container, has to spare. */
public final class Host {
  /** The system counts processor time in hundredths of a second. */
  private static final Duration SAMPLE = Duration.ofMillis(100);

  private Host() {}

  /** The share of the cores that other processes leave free; it takes a moment to measure. */
  public static double freeShare() {
    OperatingSystemMXBean system = system();
    // Each reading covers the time since the one before.
    system.getCpuLoad();
    system.getProcessCpuLoad();
    LockSupport.parkNanos(SAMPLE.toNanos());
    double all = system.getCpuLoad();
    return all < 0 ? 0 : Math.clamp(1 - all + system.getProcessCpuLoad(), 0, 1);
  }

  public static long memoryBytes() {
    return system().getTotalMemorySize();
  }

  private static OperatingSystemMXBean system() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
  }
}
