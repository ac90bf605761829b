package dev.tilechol.comm.message;

import static dev.tilechol.comm.transport.PacketTransport.HEADER_BYTES;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Protocol;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.message.Frame.Abort;
import dev.tilechol.comm.message.Frame.ClearToSend;
import dev.tilechol.comm.message.Frame.Data;
import dev.tilechol.comm.message.Frame.Fragment;
import dev.tilechol.comm.message.Frame.Goodbye;
import dev.tilechol.comm.message.Frame.Heartbeat;
import dev.tilechol.comm.message.Frame.Last;
import dev.tilechol.comm.message.Frame.RequestToSend;
import dev.tilechol.comm.message.Frame.Shared;
import dev.tilechol.comm.transport.PacketTransport;
import dev.tilechol.comm.transport.RemoteBuffer;
import java.lang.foreign.MemorySegment;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * Frames as one rank writes and reads them. All numbers are little-endian. The header holds the
 * version and the kind, of 16 bits each, then the source, the channel and the body's length, of 32.
 */
record FrameCodec(int rank, int size) {
  static final short VERSION = 3;
  static final int PIECE_HEAD_BYTES = 16;

  /** So that an offer stays a control frame. */
  static final int MAX_OFFERED_HEAD_BYTES = Protocol.MAX_IMMEDIATE_BYTES - 12;

  private static final short DATA = 1;
  private static final short REQUEST_TO_SEND = 2;
  private static final short CLEAR_TO_SEND = 3;
  private static final short HEARTBEAT = 4;
  private static final short GOODBYE = 5;
  private static final short LAST = 6;
  private static final short ABORT = 7;
  private static final short SHARED = 8;
  private static final short FRAGMENT = 9;

  /** A frame and who sent it. */
  record Received(int source, Frame frame) {}

  /** Writes the header of a data frame that fills the memory, and returns its body. */
  MemorySegment startData(MemorySegment frame, int channel) {
    header(view(frame), DATA, channel);
    return frame.asSlice(HEADER_BYTES);
  }

  MemorySegment encode(Frame frame) {
    ByteBuffer filled =
        switch (frame) {
          case Data(int channel, ByteBuffer payload) ->
              start(DATA, channel, payload.remaining()).put(payload.duplicate());
          case Fragment(int channel, long message, int length, int offset, ByteBuffer bytes) ->
              start(FRAGMENT, channel, PIECE_HEAD_BYTES + bytes.remaining())
                  .putLong(message)
                  .putInt(length)
                  .putInt(offset)
                  .put(bytes.duplicate());
          case Shared(int channel, long offset, int length, ByteBuffer head) ->
              start(SHARED, channel, 12 + head.remaining())
                  .putLong(offset)
                  .putInt(length)
                  .put(head.duplicate());
          case RequestToSend(int channel, long transfer, int length, ByteBuffer head) ->
              start(REQUEST_TO_SEND, channel, 12 + head.remaining())
                  .putLong(transfer)
                  .putInt(length)
                  .put(head.duplicate());
          case ClearToSend(long transfer, RemoteBuffer(int bufferId, long address, int key)) ->
              start(CLEAR_TO_SEND, 0, 24)
                  .putLong(transfer)
                  .putInt(bufferId)
                  .putLong(address)
                  .putInt(key);
          case Heartbeat() -> start(HEARTBEAT, 0, 0);
          case Goodbye(int channels, long messages) ->
              start(GOODBYE, channels, 8).putLong(messages);
          case Last(long frames) -> start(LAST, 0, 8).putLong(frames);
          case Abort(int failedRank, int exitCode, String message) -> {
            byte[] text = message.getBytes(UTF_8);
            int kept = Math.min(text.length, Protocol.MAX_BUFFERED_BYTES - 8);
            yield start(ABORT, 0, 8 + kept).putInt(failedRank).putInt(exitCode).put(text, 0, kept);
          }
        };
    return MemorySegment.ofBuffer(filled.flip());
  }

  /** Reads a frame, trusting none of it. A data frame's payload is a view of the memory. */
  Received decode(MemorySegment frame) {
    ByteBuffer in = view(frame);
    try {
      short version = in.getShort();
      if (version != VERSION) {
        throw JobFailure.inTransport(
            rank,
            "rank %s speaks version %s of the wire format and got a message in version %s. Run the same tilechol on every host."
                .formatted(rank, VERSION, version));
      }
      short kind = in.getShort();
      int source = in.getInt();
      int channel = in.getInt();
      require(source >= 0 && source < size && source != rank, "it comes from no peer");
      require(channel >= 0, "its channel is negative");
      require(in.getInt() == in.remaining(), "its length is not the one that it states");
      Frame body = body(kind, channel, in);
      require(!in.hasRemaining(), "it is too long for its kind");
      return new Received(source, body);
    } catch (BufferUnderflowException _) {
      throw malformed("it is cut short");
    }
  }

  void require(boolean holds, String otherwise) {
    if (!holds) {
      throw malformed(otherwise);
    }
  }

  JobFailure malformed(String reason) {
    return JobFailure.inTransport(rank, "rank " + rank + " got a damaged message: " + reason);
  }

  static ByteBuffer view(MemorySegment memory) {
    return memory.asByteBuffer().order(LITTLE_ENDIAN);
  }

  /** What is left of the bytes, in memory of its own. */
  static ByteBuffer copy(ByteBuffer bytes) {
    return ByteBuffer.allocate(bytes.remaining()).order(bytes.order()).put(bytes.slice()).flip();
  }

  /** Has the writer fill the memory, exactly. */
  static void fill(MemorySegment memory, Consumer<ByteBuffer> writer) {
    ByteBuffer out = view(memory);
    writer.accept(out);
    if (out.position() != memory.byteSize()) {
      throw new IllegalStateException(
          "a message of " + memory.byteSize() + " bytes was given " + out.position());
    }
  }

  private Frame body(short kind, int channel, ByteBuffer in) {
    return switch (kind) {
      case DATA -> new Data(channel, rest(in));
      case FRAGMENT -> {
        var piece = new Fragment(channel, in.getLong(), in.getInt(), in.getInt(), rest(in));
        require(
            piece.length() <= Tuning.MOST_BUFFERED_BYTES
                && piece.offset() >= 0
                && (long) piece.offset() + piece.bytes().remaining() <= piece.length(),
            "it lies outside the message that it is a piece of");
        yield piece;
      }
      case SHARED -> new Shared(channel, in.getLong(), in.getInt(), rest(in));
      case REQUEST_TO_SEND -> {
        var offer = new RequestToSend(channel, in.getLong(), in.getInt(), copy(rest(in)));
        require(offer.length() > Protocol.MAX_IMMEDIATE_BYTES, "it offers too few bytes");
        yield offer;
      }
      case CLEAR_TO_SEND -> {
        var accept =
            new ClearToSend(in.getLong(), new RemoteBuffer(in.getInt(), in.getLong(), in.getInt()));
        int bufferId = accept.target().bufferId();
        require(
            bufferId >= 0 && bufferId < PacketTransport.MAX_EXPOSED_BUFFERS,
            "its buffer id is out of range");
        yield accept;
      }
      case HEARTBEAT -> new Heartbeat();
      case GOODBYE -> new Goodbye(channel, in.getLong());
      case LAST -> new Last(in.getLong());
      case ABORT -> new Abort(in.getInt(), in.getInt(), UTF_8.decode(in).toString());
      default -> throw malformed("its kind is unknown");
    };
  }

  private static ByteBuffer rest(ByteBuffer in) {
    ByteBuffer rest = in.slice().order(LITTLE_ENDIAN);
    in.position(in.limit());
    return rest;
  }

  private ByteBuffer start(short kind, int channel, int bodyBytes) {
    return header(
        ByteBuffer.allocate(HEADER_BYTES + bodyBytes).order(LITTLE_ENDIAN), kind, channel);
  }

  private ByteBuffer header(ByteBuffer out, short kind, int channel) {
    int bodyBytes = out.remaining() - HEADER_BYTES;
    return out.putShort(VERSION).putShort(kind).putInt(rank).putInt(channel).putInt(bodyBytes);
  }
}
