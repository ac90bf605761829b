package dev.tilechol.comm.job;

import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Runs one program on every rank of this process, each on its own thread. */
public final class RankRunner {
  /** What each rank does. */
  public interface Program {
    void run(Endpoint endpoint) throws Exception;
  }

  private RankRunner() {}

  /** Closes the job afterwards, and throws what went wrong first. */
  public static void run(Job job, Program program) throws InterruptedException {
    Queue<Throwable> faults = new ConcurrentLinkedQueue<>();
    try (job) {
      List<Thread> threads =
          job.endpoints().stream()
              .map(one -> Thread.ofPlatform().daemon().start(() -> run(one, program, faults)))
              .toList();
      for (Thread thread : threads) {
        thread.join();
      }
    }
    if (!faults.isEmpty()) {
      throw new AssertionError(faults.peek());
    }
  }

  private static void run(Endpoint endpoint, Program program, Queue<Throwable> faults) {
    try {
      program.run(endpoint);
    } catch (Exception | AssertionError e) {
      faults.add(e);
      endpoint.abort(JobFailure.INTERNAL, e.toString());
    }
  }
}
