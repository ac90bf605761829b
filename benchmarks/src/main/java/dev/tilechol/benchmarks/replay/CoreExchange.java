package dev.tilechol.benchmarks.replay;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Has this process's two runs change cores every few seconds. The cores of a shared machine can
 * differ in speed by a tenth for minutes.
 */
final class CoreExchange implements AutoCloseable {
  private static final Duration PERIOD = Duration.ofSeconds(3);

  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final List<String> marksOfSecond;
  private int turn;

  /**
   * @param marksOfSecond arguments of which one tells a run that starts on core 1
   */
  CoreExchange(String... marksOfSecond) {
    this.marksOfSecond = List.of(marksOfSecond);
    var _ = timer.scheduleAtFixedRate(this::exchange, 0, PERIOD.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void exchange() {
    turn++;
    for (ProcessHandle process : ProcessHandle.current().descendants().toList()) {
      List<String> arguments = List.of(process.info().arguments().orElse(new String[0]));
      boolean second = marksOfSecond.stream().anyMatch(arguments::contains);
      move(process, (turn + (second ? 1 : 0)) % 2);
    }
  }

  /** A process or thread may end meanwhile, so a failure means nothing. */
  private static void move(ProcessHandle process, int core) {
    try {
      new ProcessBuilder(
              "taskset", "-a", "-p", "-c", String.valueOf(core), String.valueOf(process.pid()))
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start()
          .waitFor();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    timer.close();
  }
}
