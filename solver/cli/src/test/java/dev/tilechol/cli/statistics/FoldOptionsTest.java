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

class FoldOptionsTest {
  private static final String MODEL = " --value log_z --variance 1 --range 40 --nugget 0.05 ";
  private static final String VALIDATE = "validate --data @data.csv" + MODEL;
  private static final String TIMED = VALIDATE + "--time day --time-scale 1 ";

  private SurveyFolder folder;

  @BeforeEach
  void writeTables(@TempDir Path path) throws IOException {
    folder = SurveyFolder.withData(path);
  }

  @ParameterizedTest
  @CsvSource({
    "--folds LOO, 60",
    "--folds-by station, 20",
    "--folds-by day, 3",
    "--folds-by station --folds 4, 4",
    "--folds-block 50, 4",
    "--folds-block 0.01, 10",
    "--folds-block 0.01 --folds loo, 20"
  })
  void theOptionsSetTheFolds(String options, int folds) {
    CliRun run = folder.succeed(TIMED + options);
    assertThat(run.number("folds")).isEqualTo(folds);
    assertThat(run.number("scores.count")).isEqualTo(60);
  }

  @Test
  void withoutTimesLeavingOneOutTakesAWholeStation() {
    assertThat(folder.succeed(VALIDATE + "--folds loo").number("scores.rmse"))
        .isCloseTo(
            folder.succeed(VALIDATE + "--folds-by station").number("scores.rmse"), within(1e-12));
  }

  @Test
  void labelsAreReadAsPeopleTypeThemAndKeepToTheirRows() throws IOException {
    folder.write(
        "plots.csv",
        "x,y,plot,log_z\n0,1,C,\n1,1,A,1\n2,5,a ,2\n3,2,,3\n4,7,B,5\n5,3,NA,4\n6,6,A,2\n");
    CliRun run = folder.succeed("validate --data @plots.csv --folds-by plot --out @o.csv" + MODEL);
    assertThat(run.number("folds")).isEqualTo(2);
    assertThat(run.number("scores.count")).isEqualTo(4);
    assertThat(run.err()).contains("2 rows with no label").doesNotContain("could not be scored");
    assertThat(folder.column("o.csv", "mean")[3]).isNaN();
  }

  @ParameterizedTest
  @CsvSource({
    "--folds all, a whole number or loo",
    "--folds 1, --folds must be at least 2",
    "--folds-by staton, station",
    "--folds-block 0, --folds-block must be positive",
    "--folds-block 500, one block",
    "--folds-block 5 --folds-by day, not both"
  })
  void badFoldsAreRefused(String options, String message) {
    folder.refused(VALIDATE + options, message);
  }
}
