package dev.tilechol.dag.run;

import java.util.concurrent.locks.LockSupport;

/**
 * A thread that encodes a run's large messages, so that the progress thread is free to decode. One
 * thread cannot copy both ways as fast as many workers use values up.
 */
final class Encoder {
  private final Thread thread;
  private volatile boolean due;
  private volatile boolean closed;

  /**
   * @param send posts all that the channel takes, and throws nothing
   */
  Encoder(Runnable send) {
    thread = Thread.ofPlatform().name("tilechol-encoder").daemon().unstarted(() -> serve(send));
  }

  void start() {
    thread.start();
  }

  /** Asks for one more round of sending. */
  void wake() {
    due = true;
    LockSupport.unpark(thread);
  }

  /** Returns once the thread has ended, which it does without waiting for any other rank. */
  void close() {
    closed = true;
    LockSupport.unpark(thread);
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException _) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void serve(Runnable send) {
    while (!closed) {
      if (due) {
        due = false;
        send.run();
      } else {
        LockSupport.park(this);
      }
    }
  }
}
