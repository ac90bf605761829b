package dev.tilechol.comm.job;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Receiver;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/** Inspects and counts a channel's messages. */
final class CountingReceiver implements Receiver {
  private final BiConsumer<Integer, ByteBuffer> inspect;
  private final Semaphore arrived = new Semaphore(0);
  private volatile JobFailure failure;

  CountingReceiver(BiConsumer<Integer, ByteBuffer> inspect) {
    this.inspect = inspect;
  }

  @Override
  public void receive(int source, ByteBuffer message) {
    inspect.accept(source, message);
    arrived.release();
  }

  @Override
  public synchronized void failed(JobFailure cause) {
    failure = cause;
    arrived.release(1 << 20);
    notifyAll();
  }

  @Override
  public synchronized void progress() {
    notifyAll();
  }

  void await(int messages) throws InterruptedException {
    arrived.acquire(messages);
    if (failure != null) {
      throw failure;
    }
  }

  /** Makes an attempt after each step of progress, until one succeeds. */
  synchronized void retry(BooleanSupplier attempt) {
    try {
      while (!attempt.getAsBoolean()) {
        wait();
      }
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
