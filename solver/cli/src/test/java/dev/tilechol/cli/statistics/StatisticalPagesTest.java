package dev.tilechol.cli.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.cli.CliRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Checks what the statistical commands put on their pages. */
class StatisticalPagesTest {
  private static final String TABLE =
      "lon,lat,<i>\n10,59,1\n12,59,2\n10,61,8\n11.3,60.1,4\n10.4,60.7,5\n11,60,NA\n";
  private static final String GIVEN = " --data - --value <i> --variance 9 --range 99 --nugget 0.1";

  @TempDir Path folder;

  @Test
  void theCommandItsWarningsAndTheModelLeadAndTheRunIsFolded() throws IOException {
    String page = page("predict" + GIVEN + " --raster 2x2");

    assertThat(page.replaceAll("</?span>", ""))
        .containsSubsequence(
            "tilechol predict --data - --value '&lt;i&gt;' --variance 9",
            "class=\"note warning\">standard input",
            "<dt>Covariance</dt>",
            "id=\"results\"",
            "<details>",
            "What set the pace")
        .doesNotContain("<i>");
    assertThat(page("loglik" + GIVEN)).doesNotContain("<details>");
  }

  @Test
  void dataAndPredictionShareTheirColoursAndHaveNorthUp() throws IOException {
    JsonNode plots = plots("predict" + GIVEN + " --raster 2x2");

    assertThat(titles(plots)).startsWith("Observations", "Prediction", "Uncertainty");
    for (JsonNode map : List.of(plots.get(0), plots.get(1))) {
      assertThat(map.get("low").asDouble()).isEqualTo(1);
      assertThat(map.get("high").asDouble()).isEqualTo(8);
      assertThat(map.get("xLabel").asString()).isEqualTo("lon");
      assertThat(map.get("aspect").asDouble()).as("at 60° north").isCloseTo(2, within(1e-12));
    }
    byte[] cells = Base64.getDecoder().decode(plots.get(1).get("cells").asString());
    assertThat(Byte.toUnsignedInt(cells[0])).as("north-west, 8").isGreaterThan(240);
    assertThat(Byte.toUnsignedInt(cells[2])).as("south-west, 1").isLessThan(15);
  }

  @Test
  void oneDimensionGetsACurveInItsBand() throws IOException {
    JsonNode curves =
        plots("predict" + GIVEN + " --coords lon --at " + sites()).get(0).get("curves");
    JsonNode points = curves.get(0).get("points");

    assertThat(points.valueStream().map(point -> point.get(0).asDouble()))
        .containsExactly(9.0, 10.5, 13.0);
    JsonNode middle = points.get(1);
    assertThat(middle.get(1).asDouble())
        .isStrictlyBetween(middle.get(2).asDouble(), middle.get(3).asDouble());
    assertThat(curves.get(1).get("points")).hasSize(5);
  }

  @Test
  void anAxisOfDatesSaysWhatItsNumbersCount() throws IOException {
    Path series = folder.resolve("series.csv");
    Files.writeString(series, "day,v\n2020-01-01,1\n2020-01-02,3\n2020-01-04,2\n");
    String model = " --value v --covariance exponential(day;variance=1,range=2) --nugget 0.1";
    JsonNode plots = plots("predict --data " + series + model + " --at " + series);

    assertThat(plots.at("/0/xLabel").asString()).isEqualTo("day (days since 1970)");
  }

  @Test
  void validationShowsItsErrorsThreeWays() throws IOException {
    JsonNode plots = plots("validate" + GIVEN);

    assertThat(titles(plots))
        .startsWith("Predicted against observed", "Normal quantile plot", "Held-out errors");
    // The least of five belongs at the normal distribution's 10% point.
    assertThat(plots.at("/1/curves/0/points/0/0").asDouble()).isCloseTo(-1.28155, within(1e-5));
    assertThat(plots.at("/2/low").asDouble())
        .isNegative()
        .isEqualTo(-plots.at("/2/high").asDouble());
  }

  @Test
  void aFewDrawsAreShownOnOneScale() throws IOException {
    JsonNode plots = plots("simulate" + GIVEN + " --transform log --cell 1 --draws 9");

    assertThat(titles(plots))
        .startsWith("Observations", "Draw 1 of 9", "Draw 2 of 9", "Draw 3 of 9")
        .doesNotContain("Draw 4 of 9");
    assertThat(plots.at("/3/high")).isEqualTo(plots.at("/0/high"));
    assertThat(plots.at("/3/logarithmic").asBoolean()).isTrue();
  }

  @Test
  void aVariogramHasAPageThoughNothingIsFactored() throws IOException {
    String line = "variogram" + GIVEN + " --cutoff 300 --bins 2";

    assertThat(titles(plots(line))).containsExactly("Variogram", "Observations");
    assertThat(page(line))
        .contains("dropped 1 of 6 rows", "<dt>Covariance</dt>")
        .doesNotContain("<details>", "nothing was factored");
  }

  @Test
  void eachVariableOfACokrigingHasItsOwnMapsAndColours() throws IOException {
    Path table =
        Files.writeString(
            folder.resolve("metals.csv"),
            "x,y,metal,z\n0,0,lead,1\n0,0,zinc,100\n3,1,lead,2\n3,1,zinc,300\n1,2,zinc,200\n");
    JsonNode plots =
        plots(
            "variogram --data "
                + table
                + " --value z --cutoff 9 --covariates metal --covariance "
                + "coregion(metal;sd=[1,99],correlation=[0.5])*exponential(x,y;range=2)");

    assertThat(titles(plots)).endsWith("Observations: lead", "Observations: zinc");
    assertThat(plots.findValues("high")).map(JsonNode::asDouble).containsExactly(2.0, 300.0);
  }

  private Path sites() throws IOException {
    return Files.writeString(folder.resolve("sites.csv"), "lon\n13\n9\n10.5\n");
  }

  private static List<String> titles(JsonNode plots) {
    return plots.findValuesAsString("title");
  }

  private JsonNode plots(String line) throws IOException {
    String data = page(line).split("type=\"application/json\">|</script>", -1)[1];
    return new JsonMapper().readTree(data).get("plots");
  }

  private String page(String line) throws IOException {
    Path page = folder.resolve("page.html");
    Object[] words =
        Stream.concat(Arrays.stream(line.split(" ")), Stream.of("--report", page)).toArray();
    CliRun run = CliRun.withInput(TABLE, words);
    assertThat(run.exit()).as(run.err()).isZero();
    return Files.readString(page);
  }
}
