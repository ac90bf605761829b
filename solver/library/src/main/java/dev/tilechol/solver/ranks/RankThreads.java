package dev.tilechol.solver.ranks;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.dag.run.RunCancelledException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;

/** One piece of work on the local ranks, each on a thread that ends with it. */
final class RankThreads {
  private final List<Rank> ranks;
  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  private final List<Throwable> failures = new CopyOnWriteArrayList<>();
  private volatile boolean cancelled;

  RankThreads(List<Rank> ranks) {
    this.ranks = ranks;
  }

  <R> List<R> run(Ranks.Work<R> work) {
    var results = new AtomicReferenceArray<R>(ranks.size());
    for (Rank rank : ranks) {
      Runnable body = () -> attempt(rank, work, results);
      threads.add(Thread.ofPlatform().daemon().name("tilechol-rank-" + rank.index()).start(body));
    }
    if (cancelled) {
      cancel();
    }
    boolean interrupted = Thread.interrupted();
    if (interrupted) {
      cancel();
    }
    interrupted |= awaitThreads();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (cancelled) {
      throw new CancellationException(interrupted ? "interrupted" : "the solver was closed");
    }
    if (!failures.isEmpty()) {
      // The other ranks' JobFailures are only echoes of the one that has a cause of its own.
      throw RankFailures.forCaller(
          failures.stream()
              .filter(failure -> !(failure instanceof JobFailure))
              .findFirst()
              .orElse(failures.getFirst()));
    }
    return IntStream.range(0, ranks.size()).mapToObj(results::get).toList();
  }

  void cancel() {
    cancelled = true;
    threads.forEach(Thread::interrupt);
  }

  private <R> void attempt(Rank rank, Ranks.Work<R> work, AtomicReferenceArray<R> results) {
    try {
      try {
        results.set(rank.localIndex(), work.on(rank));
      } catch (RunCancelledException e) {
        // The rank that failed is about to end the job with its own message, which this awaits.
        rank.peers().barrier();
        throw e;
      }
    } catch (InterruptedException | RuntimeException | Error e) {
      failures.add(e);
      if (!(e instanceof JobFailure)) {
        rank.endpoint().abort(RankFailures.exitCode(e), RankFailures.message(rank.index(), e));
      }
    }
  }

  /** Waits however long it takes, since the threads use the caller's data. True if interrupted. */
  private boolean awaitThreads() {
    boolean interrupted = false;
    for (Thread thread : threads) {
      while (thread.isAlive()) {
        try {
          thread.join();
        } catch (InterruptedException e) {
          interrupted = true;
          cancel();
        }
      }
    }
    return interrupted;
  }
}
