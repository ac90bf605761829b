package dev.tilechol.cli.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.cli.CliRun;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariogramCommandTest {
  private static final String SQUARE = "variogram --data @square.csv --value z ";

  private SurveyFolder folder;

  @BeforeEach
  void writeTables(@TempDir Path path) throws IOException {
    folder = SurveyFolder.withData(path);
    folder.write("square.csv", "x,y,t,z\n0,0,1,1\n3,0,2,3\n0,3,3,7\n3,3,4,9\n");
  }

  @Test
  void eachDirectionStandsBesideTheModel() throws IOException {
    CliRun run =
        folder.succeed(
            SQUARE
                + "--cutoff 4 --directions 2 --out @out.csv"
                + " --variance 2 --range 3 --nugget 0.5 --anisotropy 2,0");
    assertThat(folder.header("out.csv"))
        .containsExactly("direction", "pairs", "distance", "semivariance", "model");
    assertThat(folder.column("out.csv", "direction")).containsExactly(0, 90);
    assertThat(folder.column("out.csv", "semivariance")).containsExactly(2, 18);
    assertThat(folder.column("out.csv", "model"))
        .containsExactly(
            new double[] {2.5 - 2 * Math.exp(-0.5), 2.5 - 2 * Math.exp(-1)}, within(1e-14));
    assertThat(run.text("variogram.bins.1.pairs")).isEqualTo("2");
    assertThat(run.text("variogram.sampled")).isEqualTo("false");
  }

  @Test
  void aSavedModelGivesTheColumnsAndTheTransform() throws IOException {
    folder.succeed(
        "fit --data @data.csv --value z --transform log --kernel exponential --save-model @m.json");
    folder.succeed("variogram --data @data.csv --model @m.json --out @saved.csv");
    folder.succeed("variogram --data @data.csv --value log_z --out @plain.csv");
    assertThat(folder.header("plain.csv")).containsExactly("pairs", "distance", "semivariance");
    assertThat(folder.header("saved.csv")).endsWith("model");
    assertThat(folder.column("saved.csv", "semivariance"))
        .containsExactly(folder.column("plain.csv", "semivariance"), within(1e-12));
  }

  @ParameterizedTest
  @CsvSource({
    "--cutoff 1, larger --cutoff",
    "--cutoff -1, --cutoff must be positive",
    "--bins 0, --bins must be from 1 to 1000",
    "--cutoff 9 --time t, --time-scale",
    "--time-scale 1, --time",
    "--coords x --directions 2, two coordinates",
    "--nugget 1, --variance and --range",
    "--noise t, no effect"
  })
  void whatGivesNoVariogramIsRefused(String options, String message) {
    folder.refused(SQUARE + options, message);
  }
}
