package dev.tilechol.inputs.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tilechol.inputs.files.MatrixSamples;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.inputs.files.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnFilesTest {
  @TempDir Path folder;

  @Property(seed = "5", tries = 200)
  void readsRightHandSidesHoweverTheyAreSaved(@ForAll long seed, @ForAll boolean npy) {
    var random = new Random(seed);
    int rows = random.nextInt(1, 5);
    int count = random.nextInt(1, 5);
    double[][] b = MatrixSamples.random(rows, count, rows == count, random);
    byte[] file =
        npy ? MatrixSamples.npy(b, random) : MatrixSamples.matrixMarket(b, rows == count, random);
    double[][] columns = ColumnFiles.read(Sources.of(file), rows);
    assertThat(columns).hasDimensions(count, rows);
    for (int k = 0; k < rows * count; k++) {
      assertThat(columns[k / rows][k % rows]).isEqualTo(b[k % rows][k / rows]);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "8\n1.5\n-19",
        "b\n8\n1,5\n-19",
        "8\n1,5\n-19",
        "right side\n8\n1.5\n-19",
        "node,b\nA,8\nB,1.5\nC,-19",
        "# b\n8\n1.5\n-19",
        "\"\",\"x\"\n\"1\",8\n\"2\",1.5\n\"3\",-19",
        "\"x\"\n\"1\" 8\n\"2\" 1.5\n\"3\" -19",
        ",0\n0,8\n1,1.5\n2,-19",
        "%%MatrixMarket vector array real general\n3\n8 1.5\n-19",
        "%%MatrixMarket vector coordinate real general\n3 3\n3 -19\n1 8\n2 1.5"
      })
  void readsAVector(String text) {
    assertThat(ColumnFiles.read(Sources.of(text), 3)).isDeepEqualTo(new double[][] {{8, 1.5, -19}});
  }

  @Test
  void refusesRightHandSidesThatDoNotFit() {
    assertThatThrownBy(() -> ColumnFiles.read(Sources.of("b\n1\n2"), 3))
        .hasMessage("f: it has 2 rows on lines 2 to 3, and the matrix has 3");
    assertThatThrownBy(() -> ColumnFiles.read(Sources.of("b\n1\nNA"), 2))
        .hasMessageContainingAll("f:3:", "cannot lack a value");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x.csv", "x.CSV", "x.tsv", "x.mtx", "x.npy", "x.csv.gz", "x.npy.gz", "x"})
  void writesEveryBitInAnyLocale(String name) {
    var random = new Random(6);
    var columns = new double[2][];
    for (int c = 0; c < 2; c++) {
      columns[c] =
          random
              .longs(500)
              .mapToDouble(Double::longBitsToDouble)
              .map(x -> Double.isFinite(x) ? x : 1.234)
              .toArray();
    }
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.of("tr", "TR"));
    try {
      ColumnFiles.write(OutputFile.at(folder.resolve(name)), List.of("x_1", "x_2"), columns);
      assertThat(ColumnFiles.read(Source.of(folder.resolve(name)), 500)).isDeepEqualTo(columns);
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void passesATableThroughWithItsTextKeptAsText() throws IOException {
    Table sites =
        Table.read(
            Sources.of(
                "x;id;=note;\n−1,50;007;=1+2;\n1.234,5;8;-3;\nNA;9;\"a, \"\"b\"\"\";\n2;10;@x"),
            List.of("x"));
    sites.interpret(List.of(sites.column("x")));
    Path file = folder.resolve("out.csv");
    ColumnFiles.write(
        OutputFile.at(file),
        sites.columns(),
        List.of("mean"),
        new double[][] {{-1, 1e-9, Double.NaN, 2}});
    assertThat(Files.readString(file))
        .isEqualTo(
            "x,id,'=note,mean\n-1.50,007,'=1+2,-1.0\n1234.5,8,-3,1.0E-9\nNA,9,\"a, \"\"b\"\"\",\n2,10,'@x,2.0\n");
  }

  @Test
  void leavesColumnsThatWereNotReadAsTheyAre() throws IOException {
    String row = "1,\"3,4\",555 123 456,\"-1,5\",\"NA\",\"2\"";
    Table sites = Table.read(Sources.of("x,a,b,c,d,e\n" + row), List.of("x"));
    sites.interpret(List.of(sites.column("x")));
    Path file = folder.resolve("out.csv");
    ColumnFiles.write(OutputFile.at(file), sites.columns(), List.of("mean"), new double[][] {{7}});
    assertThat(Files.readAllLines(file)).containsExactly("x,a,b,c,d,e,mean", row + ",7.0");
  }

  @Test
  void refusesAClashOfNamesAndAnUnknownFormat() {
    Table sites = Table.read(Sources.of("x,Mean\n1,2"), List.of("x"));
    assertThatThrownBy(() -> ColumnFiles.checkNames(sites.columns(), List.of("mean")))
        .hasMessageContaining("\"Mean\" clashes");
    assertThatThrownBy(() -> ColumnFiles.checkFormat(Path.of("a.xlsx")))
        .hasMessageContaining("cannot write this format");
  }
}
