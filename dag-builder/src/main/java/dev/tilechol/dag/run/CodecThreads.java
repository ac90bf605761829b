package dev.tilechol.dag.run;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/**
 * Threads that encode and decode a run's values. One thread cannot copy them as fast as many
 * workers use them up, and short messages must not wait behind long ones on the progress thread.
 */
final class CodecThreads {
  private final List<Thread> threads = new ArrayList<>();
  private final BooleanSupplier sendOne;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition called = lock.newCondition();
  private final Queue<Runnable> arrivals = new ArrayDeque<>();
  private long calls;
  private boolean closed;

  /**
   * @param sendOne posts a message if it can, says whether it did, and throws nothing
   */
  CodecThreads(BooleanSupplier sendOne) {
    this.sendOne = sendOne;
  }

  void start(int count) {
    for (int i = 0; i < count; i++) {
      threads.add(Thread.ofPlatform().name("tilechol-codec-" + i).daemon().start(this::serve));
    }
  }

  /** Asks for one more try at sending. */
  void wake() {
    lock.lock();
    try {
      calls++;
      called.signal();
    } finally {
      lock.unlock();
    }
  }

  /**
   * Takes on the decoding of a message, which must throw nothing.
   *
   * @return false, with nothing run, once these are closed
   */
  boolean offer(Runnable decoding) {
    lock.lock();
    try {
      if (!closed) {
        arrivals.add(decoding);
        wake();
      }
      return !closed;
    } finally {
      lock.unlock();
    }
  }

  /** Returns once all that was offered has run, which takes no wait for any other rank. */
  void close() {
    lock.lock();
    try {
      closed = true;
      called.signalAll();
    } finally {
      lock.unlock();
    }
    boolean interrupted = false;
    for (Thread thread : threads) {
      while (thread.isAlive()) {
        try {
          thread.join();
        } catch (InterruptedException _) {
          interrupted = true;
        }
      }
    }
    arrivals.forEach(Runnable::run);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Decodes and sends by turns. It never waits for room to send, which may take a decoding. */
  private void serve() {
    lock.lock();
    try {
      while (!closed) {
        long seen = calls;
        Runnable arrival = arrivals.poll();
        boolean sent;
        lock.unlock();
        try {
          if (arrival != null) {
            arrival.run();
          }
          sent = sendOne.getAsBoolean();
        } finally {
          lock.lock();
        }
        while (arrival == null && !sent && calls == seen && !closed) {
          called.awaitUninterruptibly();
        }
      }
    } finally {
      lock.unlock();
    }
  }
}
