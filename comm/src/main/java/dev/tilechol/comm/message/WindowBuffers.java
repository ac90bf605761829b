package dev.tilechol.comm.message;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.tilechol.comm.transport.SharedMemoryWindow;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Bodies of messages in the shared window. Thread-safe.
 *
 * <p>Each body has a line of memory before it, in which its readers count themselves when they are
 * done. The sender reuses the room when the count is that of its posts. So reading takes no reply,
 * and nobody ever waits: the room that a dead reader holds is only missed.
 */
final class WindowBuffers {
  private static final long LINE_BYTES = FirstFitAllocator.ALIGNMENT;
  private static final VarHandle READS = JAVA_INT.varHandle();

  /** A body in this rank's part. */
  final class Staged {
    private final MemorySegment piece;
    private int posts;

    private Staged(MemorySegment piece) {
      this.piece = piece;
    }

    long offset() {
      return room.offsetOf(piece);
    }

    int length() {
      return (int) (piece.byteSize() - LINE_BYTES);
    }

    /** One more rank will read it. */
    void posted() {
      posts++;
    }

    /** No more ranks will be sent it. */
    void retire() {
      synchronized (WindowBuffers.this) {
        retired.add(this);
      }
    }
  }

  private final SharedMemoryWindow window;
  private final FrameCodec codec;
  private final FirstFitAllocator room;
  private final List<Staged> retired = new ArrayList<>();

  WindowBuffers(SharedMemoryWindow window, FrameCodec codec) {
    this.window = window;
    this.codec = codec;
    room = new FirstFitAllocator(window.partOf(codec.rank()));
  }

  boolean isReadBy(int rank) {
    return rank != codec.rank() && window.partOf(rank).byteSize() > 0;
  }

  /** Returns null, with the writer not run, if there is no room. */
  @Nullable Staged tryStage(int length, Consumer<ByteBuffer> writer) {
    MemorySegment piece = tryTake(length);
    if (piece == null) {
      return null;
    }
    var staged = new Staged(piece);
    piece.set(JAVA_INT, 0, 0);
    try {
      FrameCodec.fill(piece.asSlice(LINE_BYTES), writer);
    } catch (RuntimeException | Error e) {
      staged.retire();
      throw e;
    }
    // With the reader's fence, this orders the body before the frame that tells of it.
    VarHandle.releaseFence();
    return staged;
  }

  /** The body that a peer has staged, valid until {@link #doneReading}. */
  ByteBuffer read(int source, long offset, int length) {
    MemorySegment part = window.partOf(source);
    codec.require(
        length >= 0
            && offset >= 0
            && offset % LINE_BYTES == 0
            && offset <= part.byteSize() - LINE_BYTES - length,
        "it lies outside the shared window");
    VarHandle.acquireFence();
    return FrameCodec.view(part.asSlice(offset + LINE_BYTES, length).asReadOnly());
  }

  void doneReading(int source, long offset) {
    // Atomic and ordered after the reads, so a sender that sees the full count may overwrite.
    int _ = (int) READS.getAndAdd(window.partOf(source), offset, 1);
  }

  /** Reclaims first, so that the same few pages, still in the cache, serve again and again. */
  private synchronized @Nullable MemorySegment tryTake(int length) {
    for (int i = retired.size() - 1; i >= 0; i--) {
      Staged old = retired.get(i);
      if ((int) READS.getVolatile(old.piece, 0L) == old.posts) {
        room.giveBack(retired.remove(i).piece);
      }
    }
    return room.take(LINE_BYTES + length);
  }
}
