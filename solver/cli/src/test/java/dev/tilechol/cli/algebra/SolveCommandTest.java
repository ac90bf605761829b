package dev.tilechol.cli.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.cli.CliRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SolveCommandTest {
  @TempDir Path folder;
  private Path matrix;
  private Path out;

  @BeforeEach
  void writeMatrix() throws IOException {
    out = folder.resolve("x.csv");
    matrix = write("a.mtx", "%%MatrixMarket matrix array real symmetric\n2 2\n4\n1\n3\n");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private double[] column(int index) throws IOException {
    return Files.readAllLines(out).stream()
        .skip(1)
        .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[index]))
        .toArray();
  }

  @Test
  void eachColumnOfTheRightHandSideGetsItsSolution() throws IOException {
    Path b = write("b.csv", "p,q\n6,4\n7,1\n");
    CliRun run = CliRun.of("solve", "--matrix", matrix, "--rhs", b, "--out", out, "--json");

    assertThat(run.number("logdet")).isCloseTo(Math.log(11), within(1e-14));
    assertThat(Files.readAllLines(out).getFirst()).isEqualTo("x_1,x_2");
    assertThat(column(0)).containsExactly(new double[] {1, 2}, within(1e-14));
    assertThat(column(1)).containsExactly(new double[] {1, 0}, within(1e-14));
  }

  @Test
  void aSavedFactorSolvesWithoutItsMatrixAndIsNeverOverwritten() throws IOException {
    Path saved = folder.resolve("factor.csv");
    assertThat(CliRun.of("factor", "--matrix", matrix, "--save-factor", saved).exit()).isZero();

    assertThat(CliRun.of("solve", "--factor", saved, "--rhs", "ones", "--out", saved).exit())
        .isEqualTo(2);
    CliRun run = CliRun.of("solve", "--factor", saved, "--rhs", "ones", "--out", out, "--json");

    assertThat(run.fields()).containsEntry("n", "2").doesNotContainKey("seconds.factor");
    assertThat(column(0)).containsExactly(new double[] {2.0 / 11, 3.0 / 11}, within(1e-14));
  }

  @Test
  void aDroppedRowKeepsItsPlaceInBothFiles() throws IOException {
    Path data = write("data.csv", "x,y\n0,0\nNA,1\n1000,0\n");
    Path b = write("b.csv", "b\n4\n5\n8\n");
    CliRun run =
        CliRun.of(
            "solve",
            "--data",
            data,
            "--variance",
            4,
            "--range",
            1,
            "--rhs",
            b,
            "--out",
            out,
            "--json");

    assertThat(run.number("rows_dropped")).isEqualTo(1);
    List<String> lines = Files.readAllLines(out);
    assertThat(lines).hasSize(4);
    assertThat(Double.parseDouble(lines.get(1))).isCloseTo(1, within(1e-14));
    assertThat(lines.get(2)).doesNotContainPattern("\\d");
    assertThat(Double.parseDouble(lines.get(3))).isCloseTo(2, within(1e-14));
  }

  @Test
  void refiningUndoesALooseTolerance() throws IOException {
    CliRun dense =
        CliRun.of("solve", "--grid", 256, "--rhs", "ones", "--out", out, "--tolerance", 0);
    assertThat(dense.exit()).isZero();
    double[] exact = column(0);

    CliRun run =
        CliRun.of(
            "solve",
            "--grid",
            256,
            "--rhs",
            "ones",
            "--out",
            out,
            "--tolerance",
            1e-3,
            "--tile-size",
            64,
            "--refine",
            "--json");

    assertThat(run.number("refinement.iterations")).isPositive();
    assertThat(run.text("refinement.converged")).isEqualTo("true");
    // The nugget keeps the condition number below 256 / 0.01, and the entries are below 1.
    assertThat(column(0)).containsExactly(exact, within(25_600 * 1e-15));
  }
}
