package dev.tilechol.inputs.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.api.TilecholException;
import dev.tilechol.inputs.files.MatrixSamples;
import dev.tilechol.inputs.files.Sources;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Damaged files are read, or refused by name; no other exception escapes. */
class FuzzTest {
  private static final String[] PIECES = {
    "\"",
    ",",
    ";",
    "\t",
    " ",
    "\n",
    "\r",
    "#",
    "%",
    "-",
    ".",
    "e",
    "0",
    "9999",
    "99999999999999999999",
    "\0",
    "\377",
    "NA",
    "sep=",
    "(",
    "'",
    "T",
    ":",
    "/"
  };

  private static final String[] SHORT_TABLES = {
    "sep=;\nx;y\n1;2\n",
    "#\n# x y\n1 2\n3 4\nTotal 6\n",
    "1\n2\n",
    "x,t\nm,d\n1,2020-04-03T06:00:00.5+01:00\n2,2020-04\n",
    "x;t\n1.234,5;25/4/2020 6:00 PM\n2;03.04.2020\n",
    "t\n20200403\n20200403T0600Z\n"
  };

  @Property(seed = "7", tries = 2000)
  void tables(@ForAll long seed) {
    var random = new Random(seed);
    byte[] sound =
        random.nextInt(4) == 0
            ? new TableSamples(seed).file
            : Sources.pick(random, SHORT_TABLES).getBytes(StandardCharsets.UTF_8);
    byte[] file = damaged(sound, random);
    readOrRefuse(() -> ColumnFiles.read(Sources.of(file), 2));
    readOrRefuse(
        () -> {
          Table table = Table.read(Sources.of(file), TableSamples.NAMES);
          for (Column column : table.columns()) {
            assertThat(Labels.of(column, List.of())).hasSize(table.size());
            assertThat(Labels.areIn(column) && column.holdsNumbers()).isFalse();
            readOrRefuse(
                () ->
                    assertThat(ColumnTest.times(column))
                        .doesNotContain(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY));
          }
          var _ = table.column("hohe");
        });
  }

  @Property(seed = "8", tries = 3000)
  void matrices(@ForAll long seed, @ForAll boolean npy) {
    var random = new Random(seed);
    double[][] a = MatrixSamples.random(3, 3, true, random);
    byte[] file =
        damaged(
            npy ? MatrixSamples.npy(a, random) : MatrixSamples.matrixMarket(a, true, random),
            random);
    readOrRefuse(() -> assertThat(ColumnFiles.read(Sources.of(file), 3)[0]).hasSize(3));
    readOrRefuse(
        () -> {
          SymmetricMatrix matrix = MatrixTables.readSymmetric(Sources.of(file));
          assertThat(matrix.get(matrix.size() - 1, 0)).isFinite();
        });
  }

  private static void readOrRefuse(Runnable reading) {
    try {
      reading.run();
    } catch (TilecholException refusal) {
      assertThat(refusal).hasMessageStartingWith("f:");
    }
  }

  private static byte[] damaged(byte[] sound, Random random) {
    var bytes = new StringBuilder(new String(sound, StandardCharsets.ISO_8859_1));
    for (int edits = random.nextInt(1, 5); edits > 0 && !bytes.isEmpty(); edits--) {
      int at = random.nextInt(random.nextBoolean() ? bytes.length() : Math.min(bytes.length(), 80));
      switch (random.nextInt(8)) {
        case 0 -> bytes.setLength(at);
        case 1 -> bytes.setCharAt(at, (char) random.nextInt(256));
        case 2, 3 -> bytes.delete(at, at + random.nextInt(1, 6));
        default -> bytes.replace(at, at + random.nextInt(2), Sources.pick(random, PIECES));
      }
    }
    return bytes.toString().getBytes(StandardCharsets.ISO_8859_1);
  }
}
