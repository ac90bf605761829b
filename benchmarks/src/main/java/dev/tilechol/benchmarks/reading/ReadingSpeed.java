package dev.tilechol.benchmarks.reading;

import com.sun.management.ThreadMXBean;
import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.Topic;
import dev.tilechol.cli.data.ColumnChoice;
import dev.tilechol.cli.data.DataOptions;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.inputs.table.MatrixTables;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;

/** Time and memory to read 100,000 and 1,000,000 rows, from bytes in memory to checked arrays. */
public final class ReadingSpeed implements Topic {
  private static final int SHORT = 100_000;
  private static final int LONG = 1_000_000;
  private static final int REPEATS = 3;

  /** Ten times the rows, with room for arrays that grow by doubling and for caches. */
  private static final double LINEAR = 15;

  private interface Maker {
    byte[] file(int rows) throws IOException;
  }

  private record Cost(double seconds, double megabytes) {}

  @Override
  public void run(Bench bench) throws IOException {
    var plain = new ColumnChoice(List.of(), false, null, "z", List.of(), null);
    var timed = new ColumnChoice(List.of(), false, "time", "z", List.of("soil"), null);
    Function<Source, Object> points = source -> new DataOptions().sites(source, plain);
    measure(bench, "CSV", rows -> bytes(table(rows)), points);
    measure(bench, "gzipped CSV", rows -> gzip(bytes(table(rows))), points);
    measure(
        bench,
        "CSV, decimal commas",
        rows -> bytes(table(rows).replace(',', ';').replace('.', ',')),
        points);
    measure(
        bench,
        "CSV, dates and labels",
        rows -> bytes(table(rows)),
        source -> new DataOptions().sites(source, timed));
    measure(bench, "Matrix Market", rows -> bytes(tridiagonal(rows)), MatrixTables::readSymmetric);
  }

  private static void measure(
      Bench bench, String name, Maker maker, Function<Source, Object> reader) throws IOException {
    // The long file goes first, so that warming up does not flatter the ratio.
    Cost large = cost(maker.file(LONG), reader);
    Cost small = cost(maker.file(SHORT), reader);
    bench.figure(name + ": seconds for 100,000 rows", small.seconds());
    bench.figure(name + ": seconds for 1,000,000 rows", large.seconds());
    bench.figure(name + ": MB allocated for 1,000,000 rows", large.megabytes());
    bench.atMost(name + ": time for ten times the rows", large.seconds() / small.seconds(), LINEAR);
    bench.atMost(
        name + ": allocation for ten times the rows",
        large.megabytes() / small.megabytes(),
        LINEAR);
  }

  /** The least of a few readings. All that is allocated counts, which bounds the peak above. */
  private static Cost cost(byte[] file, Function<Source, Object> reader) {
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    long nanos = Long.MAX_VALUE;
    long bytes = Long.MAX_VALUE;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
      long allocated = threads.getCurrentThreadAllocatedBytes();
      long start = System.nanoTime();
      var _ = reader.apply(source(file));
      nanos = Math.min(nanos, System.nanoTime() - start);
      bytes = Math.min(bytes, threads.getCurrentThreadAllocatedBytes() - allocated);
    }
    return new Cost(nanos / 1e9, bytes / 1e6);
  }

  private static String table(int rows) {
    var random = new Random(0);
    var text = new StringBuilder("lon,lat,time,soil,z\n");
    for (int row = 0; row < rows; row++) {
      text.append(BigDecimal.valueOf(random.nextInt(-18_000_000, 18_000_000), 5)).append(',');
      text.append(BigDecimal.valueOf(random.nextInt(-9_000_000, 9_000_000), 5)).append(',');
      text.append(Instant.ofEpochSecond(1_600_000_000L + row)).append(',');
      text.append(random.nextBoolean() ? "clay," : "sand,").append(random.nextGaussian());
      text.append('\n');
    }
    return text.toString();
  }

  private static String tridiagonal(int rows) {
    var text = new StringBuilder("%%MatrixMarket matrix coordinate real symmetric\n");
    text.append(rows + " " + rows + " " + (2 * rows - 1) + "\n1 1 2.5\n");
    for (int row = 2; row <= rows; row++) {
      text.append(row + " " + (row - 1) + " -1.125\n" + row + " " + row + " 2.5\n");
    }
    return text.toString();
  }

  private static Source source(byte[] file) {
    return Source.of("benchmark", new ByteArrayInputStream(file));
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }
}
