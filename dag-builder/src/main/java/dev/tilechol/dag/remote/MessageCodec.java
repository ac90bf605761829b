package dev.tilechol.dag.remote;

import static dev.tilechol.dag.remote.ListCodec.list;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tilechol.dag.graph.Flows;
import dev.tilechol.dag.graph.TaskClasses;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.instrumentation.recording.CriticalPathEstimate;
import java.nio.ByteBuffer;
import java.util.List;

/** The bytes of a graph's messages: a tag, plain numbers, and last any pieces or text. */
public final class MessageCodec<T> {
  /** The length of the part of a PUT that is each rank's own. */
  public static final int PUT_HEAD_BYTES = 1 + 3 * Long.BYTES + 2 * Integer.BYTES;

  private static final byte ACTIVATE = 1;
  private static final byte GET = 2;
  private static final byte PUT = 3;
  private static final byte IDLE = 4;
  private static final byte END = 5;
  private static final byte CANCEL = 6;

  // What an ACTIVATE holds.
  private static final int FINISHED = 1;
  private static final int TWICE = 2;
  private static final int CARRIES = 4;

  private static final List<MulticastTree> TREES = List.of(MulticastTree.values());

  private final TaskClasses<T> classes;
  private final ListCodec lists;

  public MessageCodec(TaskGraph<T> graph) {
    classes = TaskClasses.of(graph.taskType());
    lists = new ListCodec(new Flows(graph));
  }

  /** The number of bytes that {@link #write} puts. */
  public int length(Message<T> message) {
    return checked(
        1
            + switch (message) {
              case Message.Activate<T> activate -> lengthOf(activate);
              case Message.Get<T> get -> 2 * Long.BYTES + (long) get.news().encodedLength();
              case Message.Put<T> put -> PUT_HEAD_BYTES - 1L + bodyLength(put);
              case Message.Idle<T> idle ->
                  (2L + idle.sent().size()) * Long.BYTES
                      + Integer.BYTES
                      + idle.unfinished().getBytes(UTF_8).length;
              case Message.End<T> end -> end.unfinished().getBytes(UTF_8).length;
              case Message.Cancel<T> cancel -> cancel.reason().getBytes(UTF_8).length;
            });
  }

  /** The length of the part of a PUT that is the same for every rank. */
  public int bodyLength(Message.Put<T> put) {
    return checked(ListCodec.lengthOf(put.segment().pieces()));
  }

  private static int checked(long length) {
    if (length > Integer.MAX_VALUE - PUT_HEAD_BYTES) {
      throw new IllegalArgumentException(
          "a block of " + length + " bytes is too large to send; the limit is 2 GiB");
    }
    return (int) length;
  }

  private long lengthOf(Message.Activate<T> activate) {
    MulticastRoute route = activate.route();
    long ints = 4L + classes.indices(activate.header().producer()).length + route.onward().size();
    return 2
        + 5 * Long.BYTES
        + ints * Integer.BYTES
        + (activate.header().finish() == null ? 0 : Integer.BYTES + CriticalPathEstimate.BYTES)
        + route.attachment().encodedLength()
        + activate.news().encodedLength()
        + (activate.payload() == null ? 0 : ListCodec.lengthOf(activate.payload().pieces()));
  }

  public void write(Message<T> message, ByteBuffer out) {
    switch (message) {
      case Message.Activate<T> activate -> writeActivate(activate, out.put(ACTIVATE));
      case Message.Get<T> get ->
          get.news().write(out.put(GET).putLong(get.handle()).putLong(get.priority()));
      case Message.Put<T> put -> {
        writeHead(put, out);
        writeBody(put, out);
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

  public void writeHead(Message.Put<T> put, ByteBuffer out) {
    out.put(PUT).putInt(put.flow()).putLong(put.handle());
    out.putLong(put.getArrivedNanos()).putLong(put.sentNanos()).putInt(put.segment().first());
  }

  public void writeBody(Message.Put<T> put, ByteBuffer out) {
    lists.writePieces(put.flow(), put.segment().pieces(), out);
  }

  /**
   * Reads one message.
   *
   * @param body holds the pieces of a PUT; the same buffer, if they follow its head
   */
  public Message<T> read(ByteBuffer in, ByteBuffer body) {
    byte tag = in.get();
    return switch (tag) {
      case ACTIVATE -> readActivate(in);
      case GET -> new Message.Get<>(in.getLong(), in.getLong(), Attachment.read(in));
      case PUT -> {
        int flow = in.getInt();
        yield new Message.Put<>(
            in.getLong(),
            flow,
            in.getLong(),
            in.getLong(),
            new Segment(in.getInt(), lists.readPieces(flow, body)));
      }
      case IDLE -> readIdle(in);
      case END -> new Message.End<>(UTF_8.decode(in).toString());
      case CANCEL -> new Message.Cancel<>(UTF_8.decode(in).toString());
      default -> throw new IllegalArgumentException("no message has the tag " + tag);
    };
  }

  private void writeActivate(Message.Activate<T> activate, ByteBuffer out) {
    ValueHeader<T> header = activate.header();
    MulticastRoute route = activate.route();
    int holds = (header.finish() == null ? 0 : FINISHED) | (activate.twice() ? TWICE : 0);
    holds |= activate.payload() == null ? 0 : CARRIES;
    writeHeader(header, out.put((byte) holds));
    out.put((byte) TREES.indexOf(route.tree())).putInt(route.onward().size());
    route.onward().forEach(out::putInt);
    route.attachment().write(out);
    out.putLong(activate.handle()).putLong(activate.startNanos()).putLong(activate.sentNanos());
    activate.news().write(out);
    if (activate.payload() != null) {
      lists.writePieces(header.flow(), activate.payload().pieces(), out);
    }
  }

  private Message<T> readActivate(ByteBuffer in) {
    int holds = in.get();
    ValueHeader<T> header = readHeader(in, (holds & FINISHED) != 0);
    var route =
        new MulticastRoute(
            TREES.get(in.get()), list(in, Integer.BYTES, in::getInt), Attachment.read(in));
    return new Message.Activate<>(
        header,
        in.getLong(),
        (holds & TWICE) != 0,
        in.getLong(),
        in.getLong(),
        route,
        Attachment.read(in),
        (holds & CARRIES) == 0 ? null : new Payload(lists.readPieces(header.flow(), in)));
  }

  private void writeHeader(ValueHeader<T> header, ByteBuffer out) {
    int[] indices = classes.indices(header.producer());
    out.putInt(classes.classOf(header.producer())).putInt(indices.length);
    for (int index : indices) {
      out.putInt(index);
    }
    out.putInt(header.flow()).putLong(header.bytes()).putLong(header.priority());
    if (header.finish() != null) {
      header.finish().path().write(out.putInt(header.finish().pieces()));
    }
  }

  private ValueHeader<T> readHeader(ByteBuffer in, boolean finished) {
    int taskClass = in.getInt();
    int[] indices = list(in, Integer.BYTES, in::getInt).stream().mapToInt(i -> i).toArray();
    return new ValueHeader<>(
        classes.task(taskClass, indices),
        in.getInt(),
        in.getLong(),
        in.getLong(),
        finished ? new ValueHeader.Finish(in.getInt(), CriticalPathEstimate.read(in)) : null);
  }

  private Message<T> readIdle(ByteBuffer in) {
    long sequence = in.getLong();
    long received = in.getLong();
    List<Long> sent = list(in, Long.BYTES, in::getLong);
    return new Message.Idle<>(sequence, UTF_8.decode(in).toString(), received, sent);
  }
}
