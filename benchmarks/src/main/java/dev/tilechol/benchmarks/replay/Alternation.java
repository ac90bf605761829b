package dev.tilechol.benchmarks.replay;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.Launch;
import dev.tilechol.comm.transport.NativeFunction;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/**
 * Runs two commands by turns, each stopped while the other goes on. A shared machine's speed can
 * change by a third within minutes, and this way both meet the same changes.
 */
final class Alternation {
  // Their numbers on Linux.
  private static final int SIGCONT = 18;
  private static final int SIGSTOP = 19;

  private static final NativeFunction KILL = NativeFunction.ofC("kill");

  /**
   * @param turn long next to the refilling of caches, and such that both commands end together
   */
  record Side(List<String> command, Duration turn) {}

  /**
   * @param share the part of the time in which it was not stopped; its own clocks ran throughout
   */
  record Result(Launch launch, double share) {}

  private final Duration turn;
  private final CompletableFuture<ProcessHandle> timer = new CompletableFuture<>();
  private final Future<Launch> launch;
  private long runningNanos;

  private Alternation(Bench bench, Side side) {
    turn = side.turn();
    launch = LongTurns.start(bench, side.command(), timer::complete);
  }

  static List<Result> run(Bench bench, Side first, Side second)
      throws IOException, InterruptedException {
    var a = new Alternation(bench, first);
    var b = new Alternation(bench, second);
    try {
      while (!a.launch.isDone() || !b.launch.isDone()) {
        a.takeTurnFrom(b);
        b.takeTurnFrom(a);
      }
    } finally {
      a.signal(SIGCONT);
      b.signal(SIGCONT);
    }
    long nanos = a.runningNanos + b.runningNanos;
    return List.of(a.result(nanos), b.result(nanos));
  }

  private void takeTurnFrom(Alternation other) throws InterruptedException {
    other.signal(SIGSTOP);
    signal(SIGCONT);
    long start = System.nanoTime();
    Thread.sleep(turn);
    runningNanos += System.nanoTime() - start;
  }

  private void signal(int number) {
    if (timer.isDone()) {
      timer.join().children().forEach(command -> KILL.call(command.pid(), number));
    }
  }

  private Result result(long nanos) throws IOException, InterruptedException {
    return new Result(LongTurns.await(launch), (double) runningNanos / (double) nanos);
  }
}
