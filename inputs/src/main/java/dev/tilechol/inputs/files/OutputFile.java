package dev.tilechol.inputs.files;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.api.LimitException.Resource;
import dev.tilechol.inputs.api.TilecholException;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A file that is written whole or not at all. The bytes go to a hidden file beside it, which takes
 * its place once they are on the disk, and which is removed after a failure or a signal.
 */
public final class OutputFile {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Produces the contents of a file. */
  @FunctionalInterface
  public interface Contents<T> {
    /** Writes everything. It may close the destination, but need not. */
    void writeTo(T destination) throws IOException;
  }

  private final Path path;
  private final Path target;
  private final Path draft;
  private final @Nullable OutputStream open;

  private Executor around = Runnable::run;

  private OutputFile(Path path, Path target, @Nullable OutputStream open) {
    this.open = open;
    this.path = path;
    this.target = target;
    String unique = Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36);
    this.draft = target.resolveSibling(".tilechol-" + unique + ".part");
  }

  /** A file to write later. One that cannot be written is refused now, and nothing is changed. */
  public static OutputFile at(Path path) {
    String name = path.toString();
    if (Files.isDirectory(path)) {
      throw BadInputException.inFile(name, "this is a folder; name a file to write");
    }
    if (!Files.isDirectory(path.toAbsolutePath().resolveSibling(""))) {
      throw BadInputException.inFile(name, "cannot write it: its folder does not exist");
    }
    if (Files.exists(path) && !Files.isWritable(path)) {
      throw BadInputException.inFile(name, "cannot write it: permission denied");
    }
    if (isStream(path)) {
      return new OutputFile(path, path, null);
    }
    try {
      var file = new OutputFile(path, realPath(path), null);
      file.createDraft();
      Files.delete(file.draft);
      return file;
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  /** A stream that is open already, and stays so, with the path by which the system knows it. */
  public static OutputFile into(OutputStream open, Path path) {
    return new OutputFile(path, path, open);
  }

  /** Whether the path is a pipe, a device or an open descriptor, which cannot be replaced. */
  public static boolean isStream(Path path) {
    return path.startsWith("/dev/stdout")
        || path.startsWith("/dev/stderr")
        || path.startsWith("/dev/fd")
        || path.startsWith("/proc/self/fd")
        || (Files.exists(path) && !Files.isRegularFile(path));
  }

  /** Has each write run by an executor that works on the caller's thread, as to time it. */
  public synchronized OutputFile writtenThrough(Executor executor) {
    around = executor;
    return this;
  }

  /** The path as the user gave it. */
  public Path path() {
    return path;
  }

  /** Whether writing this file would replace or add to the other, under whatever name or link. */
  public boolean replaces(Path other) {
    try {
      return (!isStream(path) || Files.isRegularFile(path))
          && (Files.exists(other)
              ? Files.exists(target) && Files.isSameFile(target, other)
              : target.equals(realPath(other)));
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  /** Writes the file, in place of any earlier one. After a failure the earlier one is intact. */
  public synchronized void write(Contents<OutputStream> contents) {
    around.execute(() -> store(contents));
  }

  private void store(Contents<OutputStream> contents) {
    try {
      if (open != null) {
        fill(open, contents);
      } else if (isStream(path)) {
        try (var out = new FileOutputStream(path.toFile(), true)) {
          fill(out, contents);
        }
      } else {
        replace(contents);
      }
    } catch (IOException e) {
      throw failure(path, e);
    } catch (UncheckedIOException e) {
      throw failure(path, Objects.requireNonNull(e.getCause()));
    } finally {
      var _ = draft.toFile().delete();
    }
  }

  /** Writes the file as UTF-8 text. */
  public void writeText(Contents<Writer> contents) {
    write(
        out -> {
          try (var text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8))) {
            contents.writeTo(text);
          }
        });
  }

  private void replace(Contents<OutputStream> contents) throws IOException {
    createDraft();
    // NFS and Lustre may first report a full disk at the sync. Of the ways to sync, only this
    // channel both passes on the system's reason and survives an interrupt.
    try (var out = new FileOutputStream(draft.toFile());
        var channel = AsynchronousFileChannel.open(draft, StandardOpenOption.WRITE)) {
      var permissions = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
      if (permissions != null && Files.exists(target)) {
        permissions.setPermissions(Files.getPosixFilePermissions(target));
      }
      fill(out, contents);
      channel.force(true);
    }
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
  }

  private void createDraft() throws IOException {
    // The JVM deletes these on SIGINT and SIGTERM too, after all shutdown hooks have run.
    draft.toFile().deleteOnExit();
    Files.createFile(draft);
  }

  private static void fill(OutputStream file, Contents<OutputStream> contents) throws IOException {
    OutputStream buffered =
        new BufferedOutputStream(file, BUFFER_BYTES) {
          @Override
          public void close() throws IOException {
            flush();
          }
        };
    contents.writeTo(buffered);
    buffered.flush();
  }

  /** Follows links, so that a link stays one and what it points to is replaced. */
  private static Path realPath(Path path) throws IOException {
    if (!Files.notExists(path)) {
      return path.toRealPath();
    }
    Path absolute = path.toAbsolutePath();
    return Files.isSymbolicLink(absolute)
        ? realPath(absolute.resolveSibling(Files.readSymbolicLink(absolute)))
        : absolute.resolveSibling("").toRealPath().resolve(absolute.getFileName());
  }

  private static TilecholException failure(Path path, Throwable cause) {
    String reason =
        switch (cause) {
          case AccessDeniedException _ -> "permission denied";
          case FileSystemException e when e.getReason() != null -> e.getReason();
          default -> String.valueOf(cause.getMessage());
        };
    File folder = path.toAbsolutePath().resolveSibling("").toFile();
    // The system words its reasons in the user's language, so ask the disk as well.
    boolean full = folder.getTotalSpace() > 0 && folder.getUsableSpace() < BUFFER_BYTES;
    if (reason.matches("No space.*|.*[Qq]uota.*|File too large")
        || (full && !(cause instanceof FileSystemException))) {
      String message =
          path
              + ": not enough disk space to write it ("
              + reason
              + "). Free some, or write elsewhere.";
      return new LimitException(
          Resource.DISK, LimitException.UNKNOWN, LimitException.UNKNOWN, message);
    }
    return BadInputException.inFile(path.toString(), "cannot write it: " + reason);
  }
}
