package dev.tilechol.inputs.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.inputs.files.Sources;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  @Property(seed = "4", tries = 400)
  void readsATableHoweverItIsSaved(@ForAll long seed) {
    var sample = new TableSamples(seed);
    Table table =
        assertDoesNotThrow(
            () -> Table.read(Sources.of(sample.file), TableSamples.NAMES), sample.text);
    table.interpret(TableSamples.NAMES.stream().map(table::column).toList());
    for (int c = 0; c < TableSamples.NAMES.size(); c++) {
      assertThat(table.column(TableSamples.NAMES.get(c)).numbers())
          .as(sample.text)
          .isEqualTo(sample.numbers[c]);
    }
    assertThat(Labels.of(table.column("site"), List.of())).as(sample.text).isEqualTo(sample.labels);
    for (int row = 0; row < table.size(); row++) {
      assertThat(table.line(row)).as(sample.text).isEqualTo(sample.lines[row]);
    }
    assertThat(table.warnings()).as(sample.text).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# x y z\n0 0 1.5\n1 0 2",
        "#x,y,z\n0,0,1.5\n1,0,2",
        "% x y z\n% x y z are in metres\n0 0 1.5\n1 0 2",
        "# x y z\nx y z\n0 0 1.5\n1 0 2",
        "x,y,z,,\n0,0,1.5,,\n1,0,2,,see 2",
        "id,x,z,\nA,0,1.5,7\nB,1,2,8",
        "sep=;\nx;y;z\n0;0;1,5\n1;0;2",
        "place,,measure\nx,y,z\n0,0,1.5\n1,0,2",
        "x,y,z\n0,0,1.5\nx,y,z\n1,0,2",
        "x,y,z,2020\n0,0,1.5,7\n1,0,2,7",
        "id,x,y,z\n#1,0,0,1.5\n#2,1,0,2",
        "x,y,z,note\n0,0,1.5,\"two\nlines\"\n1,0,2,",
        "x\ty\tz\n0\t\t0\t\t1.5\n1\t\t0\t\t2",
        "x\ty\tz \n\"0\"\t\t\"1.5\" \n\"1\"\t\"0\"\t\"2\" ",
        "x,y,z\n0,0,\"1,5\"\n1,0,2",
        "z,x,y\u00a0\n１.５,0,0\n\u00a02,1,0",
        "x y z\nA 0 0 1.5\nB 1 0 2",
        "id,x,z\nS1,0,1.5\n#2,1,2",
        "id,x,z\nAmy,0,1.5\nMax,1,2",
        "plot\tx\tz\tnote\nPlot 1\t0\t1.5\t\nPlot 2\t1\t2\t",
        "site name\tx\tz\tcores\nWell 1\t0\t1.5\t1,2,3,4,5\nWell 2\t1\t2\t6,7,8,9,10",
        "x;z;cores\n0;1.5;1 2 3 4 5\n1;2;6 7 8 9 10",
        "\"\",\"x\",\"geometry\",\"z\"\n\"1\",0,c(0, 7),1.5\n\"2\",1,list(c(1, 2), c(3, 4)),2",
        "Bench 2, east\n3 2 1 1\nx\nsample weight\nz\n 0 7 1.5\n 1 7 2",
        "Walker Lake\n2\nx         feet\nz\tppm\n0 1.5\n1 2",
        "x,z,place\n0,1.5,\n1,2,Median",
        "\"A title\nx,y,z\n0,0,1.5\n1,0,2",
      })
  void findsTheTableWithoutAWarning(String text) {
    Table table = read(text);
    assertThat(table.column("x").numbers()).containsExactly(0, 1);
    assertThat(table.column("z").numbers()).containsExactly(1.5, 2);
    assertThat(table.warnings()).isEmpty();
  }

  @Test
  void aTimeThatIsNoDateIsToldTheFormOfOne() {
    assertThatThrownBy(() -> read("x,z,t\n0,1,May\n1,2,June").column("t").numericTimes())
        .hasMessageContainingAll("f:2", "a date such as 2020-04-03");
  }

  static List<Arguments> readsQuotesInsideText() {
    return List.of(
        Arguments.of("\"the \\\"Old\\\" Mill\"", "the \"Old\" Mill"),
        Arguments.of("\"6\\\"\"", "6\""),
        Arguments.of("\"\\\"a\\\", \\\"b\\\"\"", "\"a\", \"b\""),
        Arguments.of("\"C:\\\"", "C:\\"),
        Arguments.of("\"say \\\"\"hi\\\"\", $1\"", "say \\\"hi\\\", $1"));
  }

  @ParameterizedTest
  @MethodSource
  void readsQuotesInsideText(String cell, String label) {
    for (String separator : List.of(",", ", ", ";", "\t", " ", "|")) {
      // So many rows that the cell lies beyond the sample, and across the reader's blocks.
      String text =
          "x@site@z\n" + "0@\"a\"@1.5\n".repeat(1500) + ("1@" + cell + "@2\n").repeat(900);
      Table table = read(text.replace("@", separator).strip());

      assertThat(Labels.of(table.column("site"), List.of())).hasSize(2400).containsOnly("a", label);
      assertThat(table.column("z").numbers()).containsOnly(1.5, 2);
      assertThat(table.line(2399)).isEqualTo(2401);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x,y,z/m,m,ppm/0,0,1.5/1,0,2              | f:2: skipped this line
          id,x,y,z/a,0,0,1.5/b,1,0,2/Total,1,0,3.5 | f:4: skipped the rest
          x,y,z/0,0,1.5/1,0,2//Source: a survey    | f:5: skipped the rest
          x,y,z/m,m,1e-3/0,0,1.5/1,0,2             | f:2: skipped this line as units
          id,x,y,z/1,m,m,1/a,0,0,1.5/b,1,0,2       | f:2: skipped this line as units
          id,x,y,z/Total,1,0,3.5/a,0,0,1.5/b,1,0,2 | f:2: skipped this line as a total
          x,y,z/0,0,1.5/1,0,2/Total (n=2):,0,3.5/Overall mean,0,2 | f:4: skipped the rest
          x,y,z,id/0,0,1.5,a/1,0,2,b/1,0,3.5,Total | f:4: skipped the rest
          x,y,z/0,0,1.5/1,0,2/Total,0,3.5/Mean,0,2 | f:4: skipped the rest
          id,x,z/a,0,1.5/SD,1,2/Min,0,1/Max,1,2/Mean:,0,2/sd,1,1/n,2,2 | f:4: skipped the rest
          id,x,z/S1,0,1.5/#S2,5,5/S3,1,2           | f:3: this line has the mark of a comment
          x y z/0 0 1.5/1 0 2/Data of May 1993     | f:4: skipped the rest
          x,y,z/0,0,1.5/1,0,2/By A, B, C, D/End    | f:4: skipped the rest
          7,7,7/x,y,z/0,0,1.5/1,0,2                | f:1: skipped this line, which holds numbers
          x,y,z/0,0,1.5/#5,5,5/1,0,2               | f:3: this line has the mark of a comment
          x,y,z,note/0,0,1.5,wet/1,0,2             | f:3: this line has fewer cells
          """)
  void saysWhatItSkips(String text, String warning) {
    Table table = read(text.replace('/', '\n'));
    assertThat(table.column("z").numbers()).containsExactly(1.5, 2);
    assertThat(table.warnings()).singleElement().asString().startsWith(warning);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "5,0,1.5\n1,0,2",
        "Survey of the plain, 1993\n5 0 1.5\n1 0 2",
        "5;0;1,5\n1;0;2",
        "Plot 1\t0\t1.5\nPlot 2\t0\t2",
        "#1,0,1.5\nS2,0,2",
        "#N/A,0,1.5\n7,0,2",
        "y,0,1.5\nx,0,2"
      })
  void readsColumnsByNumberWithoutAHeader(String text) {
    Table table = read(text);
    assertThat(table.hasHeader()).isFalse();
    assertThat(table.column("3").numbers()).containsExactly(1.5, 2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x,y,z                       | f: it has a header but no rows
          x,y,z/0,0,1/1,0,2,5/2,0,1   | f:3: this line has 4 cells, and the header has 3. A comma inside a number
          x,y,z/0,0,1,5/1,0,2,5       | f:2: this line has 4 cells
          x,y,z/0.5,0,1,5/1.5,0,2,5   | f:2: this line has 4 cells
          x y z/0 0 1/1 2/2 0 1       | f:3: this line has 2 cells, and the header has 3. Between spaces
          x,y,z/0,0,1/1,0,"2/2,0,1    | f:3: a quote in the row that starts here is never closed
          x,y,z/0,0,1/1,0,about 2     | f:3: column "z" holds "about 2"; expected a number
          x,y,z/0,0,1/1,0,-Inf        | f:3: column "z" holds "-Inf"; a value must be finite
          x,y,z/0,0,1/1,0,1e999       | f:3: column "z" holds 1e999; a value must be finite
          z,x,y/1,0,0/#VALUE!,1,0     | f:3: column "z" holds "#VALUE!"; expected a number
          x,y,z/0,0,"1"5/1,0,2        | f:2: a quote in the row
          x y z/0 0 1/Next day/2 0 1  | f:3: this line has 2 cells
          s x y z/a 0 0 1/a 1 0 2/b 2 0 | f:4: this line has 3 cells
          x,y,z,/0,0,1,/1,0,2,5,      | f:3: this line has 4 cells
          id x y z/A 0 0 1 7/B 1 0 2 7 | f:1: the header has a name fewer
          "",x,y,z/"1",0,0,1,5/"2",1,0,2,5 | f:2: this line has 5 cells
          x,y,z/1,1,<0.1/1,0,2        | f:2: column "z" holds "<0.1"
          x,z,z/0,0,1                 | f: columns 2 and 3 are both named "z"
          """)
  void refusesWithThePlace(String text, String message) {
    assertThatThrownBy(() -> read(text.replace('/', '\n')).column("z").numbers())
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(message);
  }

  @Test
  void findsTheHeaderBelowALongPreamble() {
    Table table = read("# note\n".repeat(3000) + "key,7\n".repeat(500) + "x,y,z\n0,0,1.5");
    assertThat(table.column("z").numbers()).containsExactly(1.5);
    assertThat(table.line(0)).isEqualTo(3502);
  }

  @Test
  void suggestsTheNameThatWasMeant() {
    Table table = read("x,y,log_zinc,zinc,temperature\n0,0,1,2,3");
    assertThatThrownBy(() -> table.column("zink")).hasMessageContaining("Did you mean \"zinc\"?");
    assertThatThrownBy(() -> table.column("log zinc")).hasMessageContaining("mean \"log_zinc\"?");
    assertThatThrownBy(() -> table.column("temp")).hasMessageContaining("mean \"temperature\"?");
    assertThatThrownBy(() -> table.column("z"))
        .hasMessageStartingWith("f: no column \"z\". The columns are \"x\", ");
  }

  @Test
  void anExactNameWinsOverOneInAnotherCaseAndOverANumber() {
    Table table = read("x,y,T,t,1\n0,0,1,2,3");
    assertThat(table.column("t").numbers()).containsExactly(2);
    assertThat(table.column("1").numbers()).containsExactly(3);
  }

  @Test
  void namesWhatIsNoTable() {
    assertThatThrownBy(() -> read("")).hasMessage("f: the file is empty");
    assertThatThrownBy(() -> read("PK\3\4....")).hasMessageContaining(".xlsx");
    assertThatThrownBy(() -> read("abc\0\1\2")).hasMessageContaining("not text");
    assertThatThrownBy(() -> read("%%MatrixMarket matrix\n1 1\n1"))
        .hasMessageContaining("a matrix file");
  }

  @Test
  void skipsTheNumbersThatPandasPutsAboveColumns() {
    Table table = read("0,1,2\n0,1,0.5\n1,1,1.0\n2,1,1.5");
    assertThat(table.column("3").numbers()).containsExactly(0.5, 1, 1.5);
    assertThat(read("0,1,2\n0,2,5\n1,1,1\n2,1,1.5").size()).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, false",
    "UTF-8, true",
    "windows-1252, false",
    "UTF-16LE, true",
    "UTF-16BE, true"
  })
  void readsAnAccentThatEndsALongFile(String charset, boolean mark) {
    String text = (mark ? "\ufeff" : "") + "\"x\",site\n" + "0,a\n".repeat(50_000) + "1,café";
    Table table = Table.read(Sources.of(text.getBytes(Charset.forName(charset))), List.of("x"));
    assertThat(table.column("x").numbers()).hasSize(50_001);
    assertThat(table.column("site").text(50_000)).isEqualTo("café");
  }

  @Test
  void namesUtf16WithoutItsMark() {
    Source file = Sources.of("x,y\n1,2".getBytes(StandardCharsets.UTF_16LE));
    assertThatThrownBy(() -> Table.read(file, List.of("x")))
        .hasMessageContaining("byte-order mark");
  }

  private static Table read(String text) {
    return Table.read(Sources.of(text), List.of("x", "y", "z"));
  }
}
