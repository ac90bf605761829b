package dev.tilechol.benchmarks.replay;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.comm.transport.NativeFunction;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Asks Linux for long turns on a core. With the usual ones of a few milliseconds, emulated ranks
 * empty each other's caches in the middle of tasks, which ranks with their own cores would not.
 */
final class LongTurns {
  /** The most that Linux grants. */
  private static final long NANOS = 100_000_000;

  // From struct sched_attr.
  private static final int BYTES = 48;
  private static final int POLICY = 4;
  private static final int RUNTIME = 24;
  private static final int SCHED_BATCH = 3;

  private LongTurns() {}

  /** Runs a command with long turns, or says that it has none. The caller's turns stay short. */
  static FinishedProcess run(Bench bench, List<String> command)
      throws IOException, InterruptedException {
    var launch =
        new FutureTask<>(
            () -> {
              if (!request()) {
                bench.note("Turns on a core stay short here, which slows emulated ranks' tasks.");
              }
              return FinishedProcess.of(command);
            });
    Thread.ofPlatform().start(launch);
    try {
      return launch.get();
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    }
  }

  /**
   * Holds for the calling thread and the processes that it starts. Returns whether it was granted,
   * which takes Linux 6.12.
   */
  private static boolean request() {
    int setAttributes =
        switch (System.getProperty("os.name") + " " + System.getProperty("os.arch")) {
          case "Linux amd64" -> 314;
          case "Linux aarch64" -> 274;
          default -> 0;
        };
    if (setAttributes == 0) {
      return false;
    }
    int getAttributes = setAttributes + 1;
    NativeFunction systemCall = NativeFunction.ofC("syscall");
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment attributes = arena.allocate(BYTES, Long.BYTES);
      attributes.set(JAVA_INT, POLICY, SCHED_BATCH);
      attributes.set(JAVA_LONG, RUNTIME, NANOS);
      return systemCall.call(setAttributes, 0, attributes.address(), 0) == 0
          && systemCall.call(getAttributes, 0, attributes.address(), BYTES, 0) == 0
          && attributes.get(JAVA_LONG, RUNTIME) == NANOS;
    }
  }
}
