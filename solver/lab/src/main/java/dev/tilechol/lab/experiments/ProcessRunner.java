package dev.tilechol.lab.experiments;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs each command as a fresh process, which ends with this one if a signal comes first. */
public final class ProcessRunner implements CommandRunner {
  private static final int GRACE_SECONDS = 5;

  private @Nullable Process latest;
  private boolean hooked;
  private boolean stopping;

  @Override
  public Outcome launch(List<String> command) throws IOException {
    Process process = start(command);
    try (InputStream out = process.getInputStream();
        InputStream err = process.getErrorStream()) {
      process.getOutputStream().close();
      // Both pipes are drained at once, since a full one would block the process.
      var messages = new FutureTask<>(err::readAllBytes);
      Thread.ofPlatform().daemon().start(messages);
      String result = new String(out.readAllBytes(), UTF_8);
      var outcome = new Outcome(process.waitFor(), result, new String(messages.get(), UTF_8));
      requireNoSignal();
      return outcome;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw LaunchFailedException.interrupted();
    } catch (ExecutionException e) {
      throw new IOException("the messages of a launch cannot be read", e);
    } finally {
      end(process);
    }
  }

  private synchronized Process start(List<String> command) throws IOException {
    if (!hooked) {
      Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
      hooked = true;
    }
    // The hook takes this lock too, so it either sees the new process or prevents it.
    requireNoSignal();
    try {
      latest = new ProcessBuilder(command).start();
    } catch (IOException e) {
      throw new IOException(
          "\"" + command.getFirst() + "\" cannot be started. Is it installed, and on the PATH?", e);
    }
    return latest;
  }

  private synchronized void requireNoSignal() {
    if (stopping) {
      throw LaunchFailedException.interrupted();
    }
  }

  private synchronized void stop() {
    stopping = true;
    if (latest != null) {
      end(latest);
    }
  }

  /** Asks first, so that mpirun or srun can end its processes on other hosts. */
  private static void end(Process process) {
    if (!process.isAlive()) {
      return;
    }
    List<ProcessHandle> family =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    family.forEach(ProcessHandle::destroy);
    try {
      var _ = process.waitFor(GRACE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    family.forEach(ProcessHandle::destroyForcibly);
  }
}
