package dev.tilechol.dag.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tilechol.dag.graph.Codec;
import dev.tilechol.dag.graph.Flows;
import dev.tilechol.dag.graph.TaskClasses;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.instrumentation.recording.ChainPath;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The bytes of a graph's messages: a tag, plain numbers, and last any value or text. */
public final class Wire<T> {
  private static final byte ANNOUNCE = 1;
  private static final byte ANNOUNCE_AND_CARRY = 2;
  private static final byte GET = 3;
  private static final byte PUT = 4;
  private static final byte IDLE = 5;
  private static final byte END = 6;
  private static final byte CANCEL = 7;

  private final TaskClasses<T> classes;
  private final Flows flows;

  public Wire(TaskGraph<T> graph) {
    classes = TaskClasses.of(graph.taskType());
    flows = new Flows(graph);
  }

  /** The number of bytes that {@link #write} puts. */
  public int length(Message<T> message) {
    long length =
        switch (message) {
          case Message.Activate<T> activate -> {
            int ints = 4 + classes.indices(activate.header().producer()).length;
            ints += activate.onward().size();
            long carried = activate.payload() == null ? 0 : activate.header().bytes();
            yield 4L * Long.BYTES + (long) ints * Integer.BYTES + ChainPath.BYTES + carried;
          }
          case Message.Get<T> _ -> 3 * Long.BYTES;
          case Message.Put<T> put -> 3 * Long.BYTES + Integer.BYTES + put.payload().bytes();
          case Message.Idle<T> idle ->
              (2L + idle.sent().size()) * Long.BYTES
                  + Integer.BYTES
                  + idle.unfinished().getBytes(UTF_8).length;
          case Message.End<T> end -> end.unfinished().getBytes(UTF_8).length;
          case Message.Cancel<T> cancel -> cancel.reason().getBytes(UTF_8).length;
        };
    if (length >= Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "a value of " + length + " bytes is too large to send; the limit is 2 GiB");
    }
    return 1 + (int) length;
  }

  public void write(Message<T> message, ByteBuffer out) {
    switch (message) {
      case Message.Activate<T> activate -> writeActivate(activate, out);
      case Message.Get<T> get ->
          out.put(GET).putLong(get.handle()).putLong(get.request()).putLong(get.priority());
      case Message.Put<T> put -> {
        out.put(PUT).putInt(put.flow()).putLong(put.request());
        out.putLong(put.getArrivedNanos()).putLong(put.sentNanos());
        writePayload(put.flow(), put.payload(), out);
      }
      case Message.Idle<T> idle -> {
        out.put(IDLE).putLong(idle.sequence()).putLong(idle.received()).putInt(idle.sent().size());
        idle.sent().forEach(out::putLong);
        out.put(idle.unfinished().getBytes(UTF_8));
      }
      case Message.End<T> end -> out.put(END).put(end.unfinished().getBytes(UTF_8));
      case Message.Cancel<T> cancel -> out.put(CANCEL).put(cancel.reason().getBytes(UTF_8));
    }
  }

  /** Reads the one message that fills the buffer. */
  public Message<T> read(ByteBuffer in) {
    byte tag = in.get();
    return switch (tag) {
      case ANNOUNCE, ANNOUNCE_AND_CARRY -> readActivate(in, tag == ANNOUNCE_AND_CARRY);
      case GET -> new Message.Get<>(in.getLong(), in.getLong(), in.getLong());
      case PUT -> {
        int flow = in.getInt();
        yield new Message.Put<>(
            in.getLong(), flow, in.getLong(), in.getLong(), readPayload(flow, in));
      }
      case IDLE -> readIdle(in);
      case END -> new Message.End<>(UTF_8.decode(in).toString());
      case CANCEL -> new Message.Cancel<>(UTF_8.decode(in).toString());
      default -> throw new IllegalArgumentException("no message has the tag " + tag);
    };
  }

  private void writeActivate(Message.Activate<T> activate, ByteBuffer out) {
    Header<T> header = activate.header();
    Payload payload = activate.payload();
    int[] indices = classes.indices(header.producer());
    out.put(payload == null ? ANNOUNCE : ANNOUNCE_AND_CARRY);
    out.putInt(classes.classOf(header.producer())).putInt(indices.length);
    for (int index : indices) {
      out.putInt(index);
    }
    out.putInt(header.flow()).putLong(header.bytes()).putLong(header.priority());
    header.path().write(out);
    out.putLong(activate.handle()).putLong(activate.sentNanos()).putInt(activate.onward().size());
    activate.onward().forEach(out::putInt);
    if (payload != null) {
      writePayload(header.flow(), payload, out);
    }
  }

  private Message<T> readActivate(ByteBuffer in, boolean carries) {
    int taskClass = in.getInt();
    int[] indices = new int[count(in, Integer.BYTES)];
    for (int i = 0; i < indices.length; i++) {
      indices[i] = in.getInt();
    }
    T producer = classes.task(taskClass, indices);
    var header =
        new Header<>(producer, in.getInt(), in.getLong(), in.getLong(), ChainPath.read(in));
    long handle = in.getLong();
    long sentNanos = in.getLong();
    List<Integer> onward = new ArrayList<>();
    for (int left = count(in, Integer.BYTES); left > 0; left--) {
      onward.add(in.getInt());
    }
    Payload payload = carries ? readPayload(header.flow(), in) : null;
    return new Message.Activate<>(header, handle, sentNanos, onward, payload);
  }

  private Message<T> readIdle(ByteBuffer in) {
    long sequence = in.getLong();
    long received = in.getLong();
    List<Long> sent = new ArrayList<>();
    for (int left = count(in, Long.BYTES); left > 0; left--) {
      sent.add(in.getLong());
    }
    return new Message.Idle<>(sequence, UTF_8.decode(in).toString(), received, sent);
  }

  private static int count(ByteBuffer in, int bytesEach) {
    int count = in.getInt();
    if (count < 0 || count > in.remaining() / bytesEach) {
      throw new IllegalArgumentException("a message is too short for its " + count + " numbers");
    }
    return count;
  }

  @SuppressWarnings("unchecked") // A task's context accepts only values of the flow's own type.
  private void writePayload(int flow, Payload payload, ByteBuffer out) {
    int start = out.position();
    ((Codec<Object>) flows.get(flow).codec()).write(payload.value(), out);
    requireAll(flow, "wrote", out.position() - start, payload.bytes());
  }

  private Payload readPayload(int flow, ByteBuffer in) {
    int bytes = in.remaining();
    Object value = flows.get(flow).codec().read(in);
    requireAll(flow, "read", bytes - in.remaining(), bytes);
    return new Payload(value, bytes);
  }

  private void requireAll(int flow, String verb, long actual, long stated) {
    if (actual != stated) {
      String name = flows.get(flow).name();
      throw new IllegalStateException(
          "the codec of " + name + " " + verb + " " + actual + " of " + stated + " bytes");
    }
  }
}
