package dev.tilechol.comm.job;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Receiver;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;

/** Borrows every message, for another thread to read. */
final class Borrower implements Receiver {
  record Loan(int source, ByteBuffer head, ByteBuffer body, Runnable giveBack) {}

  private final BlockingQueue<Supplier<Loan>> events = new LinkedBlockingQueue<>();

  Loan next() throws InterruptedException {
    return events.take().get();
  }

  @Override
  public boolean borrow(int source, ByteBuffer head, ByteBuffer body, Runnable giveBack) {
    return events.add(() -> new Loan(source, head, body, giveBack));
  }

  @Override
  public void receive(int source, ByteBuffer message) {
    fail(new IllegalStateException("a large message was not on loan"));
  }

  @Override
  public void failed(JobFailure failure) {
    fail(failure);
  }

  private void fail(RuntimeException failure) {
    events.add(
        () -> {
          throw failure;
        });
  }
}
