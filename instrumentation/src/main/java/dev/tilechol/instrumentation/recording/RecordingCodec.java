package dev.tilechol.instrumentation.recording;

import dev.tilechol.instrumentation.arrivals.ArrivalSums;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The form in which a recording travels between the ranks of one run. It is never stored. */
final class RecordingCodec {
  private RecordingCodec() {}

  static byte[] write(Recording recording) {
    var bytes = new ByteArrayOutputStream();
    try (var out = new DataOutputStream(bytes)) {
      RankShape shape = recording.shape();
      writeLongs(out, shape.processRank(), shape.ranks(), shape.workers(), shape.levels());
      out.writeInt(shape.taskClasses().size());
      for (String name : shape.taskClasses()) {
        out.writeUTF(name);
      }
      out.writeDouble(recording.cores());
      TimeSeries series = recording.series();
      writeLongs(
          out,
          recording.startNanos(),
          recording.endNanos(),
          recording.clockErrorNanos(),
          series.windowNanos());
      for (int channel = 0; channel < shape.channels(); channel++) {
        double[] windows = series.windows(channel);
        ByteBuffer block = ByteBuffer.allocate(windows.length * Double.BYTES);
        block.asDoubleBuffer().put(windows);
        out.writeInt(windows.length);
        out.write(block.array());
      }
      for (long received : recording.bytesFrom()) {
        out.writeLong(received);
      }
      writeArrivals(out, recording.arrivals());
      writeLog(out, recording.log());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void writeArrivals(DataOutputStream out, ArrivalSums a) throws IOException {
    writeLongs(
        out,
        a.steps(),
        a.laggards(),
        a.reclaimableNanos(),
        a.workerNanos(),
        a.interquartileNanos());
    out.writeInt(a.sample().size());
    for (long arrival : a.sample()) {
      out.writeLong(arrival);
    }
  }

  private static void writeLog(DataOutputStream out, Log log) throws IOException {
    out.writeInt(log.tasks().size());
    for (Log.Task t : log.tasks()) {
      writeLongs(out, t.id(), t.taskClass(), t.worker(), t.flops());
      writeLongs(out, t.readyNanos(), t.startNanos(), t.endNanos());
      writeLongs(out, Arrays.stream(t.indices()).asLongStream().toArray());
      writeLongs(out, t.producers());
      out.writeInt(t.notes().size());
      for (Map.Entry<String, Long> note : t.notes().entrySet()) {
        out.writeUTF(note.getKey());
        out.writeLong(note.getValue());
      }
    }
    out.writeInt(log.parts().size());
    for (Log.Part p : log.parts()) {
      writeLongs(out, p.task(), p.taskClass(), p.worker(), p.startNanos(), p.endNanos());
    }
    out.writeInt(log.transfers().size());
    for (Log.Arrival a : log.transfers()) {
      writeLongs(out, a.producer(), a.fromRank(), a.bytes(), a.sentNanos(), a.endNanos());
    }
  }

  private static void writeLongs(DataOutputStream out, long... values) throws IOException {
    ByteBuffer block = ByteBuffer.allocate(values.length * Long.BYTES);
    block.asLongBuffer().put(values);
    out.writeInt(values.length);
    out.write(block.array());
  }

  static Recording read(byte[] bytes) {
    try (var in = new DataInputStream(new ByteArrayInputStream(bytes))) {
      long[] place = readLongs(in);
      List<String> names = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        names.add(in.readUTF());
      }
      var shape =
          new RankShape((int) place[0], (int) place[1], (int) place[2], names, (int) place[3]);
      double cores = in.readDouble();
      long[] times = readLongs(in);
      double[][] windows = new double[shape.channels()][];
      for (int channel = 0; channel < windows.length; channel++) {
        ByteBuffer block = readBlock(in);
        windows[channel] = new double[block.remaining() / Double.BYTES];
        block.asDoubleBuffer().get(windows[channel]);
      }
      List<Long> bytesFrom = new ArrayList<>();
      for (int sender = 0; sender < shape.ranks(); sender++) {
        bytesFrom.add(in.readLong());
      }
      var series = new TimeSeries(times[0], times[3], windows);
      return new Recording(
          shape,
          cores,
          times[0],
          times[1],
          times[2],
          series,
          bytesFrom,
          readArrivals(in),
          readLog(in));
    } catch (IOException e) {
      throw new UncheckedIOException("a rank's recording is cut short", e);
    }
  }

  private static ArrivalSums readArrivals(DataInputStream in) throws IOException {
    long[] sums = readLongs(in);
    List<Long> sample = new ArrayList<>();
    for (long arrival : readLongs(in)) {
      sample.add(arrival);
    }
    return new ArrivalSums(sums[0], sums[1], sums[2], sums[3], sums[4], sample);
  }

  private static Log readLog(DataInputStream in) throws IOException {
    var log = new Log(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int left = in.readInt(); left > 0; left--) {
      log.tasks().add(readTask(in));
    }
    for (int left = in.readInt(); left > 0; left--) {
      long[] p = readLongs(in);
      log.parts().add(new Log.Part(p[0], (int) p[1], (int) p[2], p[3], p[4]));
    }
    for (int left = in.readInt(); left > 0; left--) {
      long[] a = readLongs(in);
      log.transfers().add(new Log.Arrival(a[0], (int) a[1], a[2], a[3], a[4]));
    }
    return log;
  }

  private static Log.Task readTask(DataInputStream in) throws IOException {
    long[] head = readLongs(in);
    long[] times = readLongs(in);
    int[] indices = Arrays.stream(readLongs(in)).mapToInt(Math::toIntExact).toArray();
    long[] producers = readLongs(in);
    Map<String, Long> notes = new LinkedHashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      notes.put(in.readUTF(), in.readLong());
    }
    return new Log.Task(
        head[0],
        (int) head[1],
        indices,
        (int) head[2],
        times[0],
        times[1],
        times[2],
        head[3],
        producers,
        notes);
  }

  private static long[] readLongs(DataInputStream in) throws IOException {
    ByteBuffer block = readBlock(in);
    long[] values = new long[block.remaining() / Long.BYTES];
    block.asLongBuffer().get(values);
    return values;
  }

  /** A count, then so many eight-byte numbers. */
  private static ByteBuffer readBlock(DataInputStream in) throws IOException {
    return ByteBuffer.wrap(in.readNBytes(Math.multiplyExact(in.readInt(), Long.BYTES)));
  }
}
