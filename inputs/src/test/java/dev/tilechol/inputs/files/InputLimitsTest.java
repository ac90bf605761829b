package dev.tilechol.inputs.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.table.MatrixTables;
import dev.tilechol.inputs.table.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InputLimitsTest {
  /** Reads inputs of up to many gigabytes, made on the fly, and prints each refusal. */
  static final class Oversized {
    private static final String BANNER = "%%MatrixMarket matrix ";

    private Oversized() {}

    public static void main(String[] arguments) {
      matrix(Sources.of(BANNER + "coordinate real symmetric\n1000000000 1000000000 1\n1 1 1\n"));
      matrix(Sources.of(BANNER + "coordinate real symmetric\n9 9 900000000\n1 1 1\n"));
      matrix(Sources.of(BANNER + "array real general\n100000 100000\n1\n"));
      matrix(Sources.of(MatrixSamples.npy(1, "<f8", false, "1000000000, 1000000000", new byte[8])));
      matrix(Sources.of("\223NUMPY\2\0\377\377\377\377".getBytes(StandardCharsets.ISO_8859_1)));
      matrix(endless(BANNER + "array real general\n1 1\n", "1", false));
      matrix(endless(BANNER + "array real general\n1 1\n", "%" + " ".repeat(9999) + "\n", true));
      table(endless("x,y\n1,2\n", "1", true));
      table(Sources.of("x,y,z\n1,2,3\n4,5,\"" + "text\n".repeat(500_000)));
      table(Sources.of("x,y\n1,2\n3," + "\"1\n\",".repeat(1_100_000)));
      table(endless("x,y\n", "0,0\n", true));
      table(Sources.of("1,".repeat(200_000) + "1\n"));
    }

    private static Source endless(String head, String repeated, boolean packed) {
      byte[] first = head.getBytes(StandardCharsets.UTF_8);
      byte[] block =
          repeated.repeat(1_000_000 / repeated.length()).getBytes(StandardCharsets.UTF_8);
      List<InputStream> parts =
          Stream.concat(
                  Stream.of(packed ? Sources.gzip(first) : first),
                  Collections.nCopies(10_000, packed ? Sources.gzip(block) : block).stream())
              .<InputStream>map(ByteArrayInputStream::new)
              .toList();
      return Source.of("f", new SequenceInputStream(Collections.enumeration(parts)));
    }

    private static void matrix(Source source) {
      print(() -> MatrixTables.readSymmetric(source));
    }

    private static void table(Source source) {
      print(() -> Table.read(source, List.of()));
    }

    private static void print(Runnable reading) {
      try {
        reading.run();
      } catch (LimitException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  @Test
  void oversizedInputsAreRefusedUnderASmallHeap() throws IOException {
    assertThat(Child.start(Oversized.class).inputReader().readAllLines())
        .satisfiesExactly(
            line -> assertThat(line).startsWith("f:2: 1,000,000,000 rows are past the limit"),
            line -> assertThat(line).contains("needs at least 64.8 GB of memory"),
            line -> assertThat(line).contains("needs at least 60.0 GB of memory"),
            line -> assertThat(line).contains("rows or columns are past the limit"),
            line -> assertThat(line).contains("bytes of header are past the limit"),
            line -> assertThat(line).startsWith("f:3: the line is longer than the limit"),
            line -> assertThat(line).contains("past the limit for gzip"),
            line -> assertThat(line).startsWith("f:3: the line is longer than the limit"),
            line -> assertThat(line).startsWith("f:3:").contains("never closed"),
            line -> assertThat(line).startsWith("f:3:").contains("longer than the limit"),
            line -> assertThat(line).contains("MB of memory"),
            line -> assertThat(line).contains("200,001 columns are past the limit"));
  }
}
