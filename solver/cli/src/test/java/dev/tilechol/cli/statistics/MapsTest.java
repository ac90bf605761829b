package dev.tilechol.cli.statistics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.tilechol.cli.CliRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Writes rasters, and reads them as a GIS does, with GDAL. */
class MapsTest {
  private static final Path LEFT_OUT = Path.of("target", "left-out", "maps");
  private static final String MARKUP = "<b>é&amp;\"</Item>🌧";
  private static final String GIVEN =
      " --data @data.csv --value 3 --variance 1 --range 300 --nugget 0.1 ";

  @TempDir Path folder;

  @BeforeEach
  void writeTables() throws IOException {
    write(
        "data.csv",
        "x,y,\"" + MARKUP.replace("\"", "\"\"") + "\",wet\n",
        "1000,5000,1,0\n1400,5000,3,1\n1000,5200,7,1\n1300,5100,2,0\n1100,5150,5,0.5\n");
    write("globe.csv", "lon,lat,z\n179,50,1\n-179,52,3\n179.5,51,7\n");
  }

  @Test
  void eachBandHoldsTheTablesNumbersAtTheTablesPlaces() throws Exception {
    String line = "predict" + GIVEN + "--cell 100 --extent 900,4900,1500,5300 --out ";
    succeed(line + "@map.tif --crs EPSG:28992");
    JsonNode info = info();

    assertThat(info.get("size")).hasToString("[6,4]");
    assertThat(info.get("geoTransform")).hasToString("[900.0,100.0,0.0,5300.0,0.0,-100.0]");
    assertThat(system(info)).startsWith("PROJCRS").endsWith("ID[\"EPSG\",28992]]");
    assertThat(info.get("bands").findValuesAsString("description"))
        .containsExactly("mean", "sd_field", "sd_observation");
    assertThat(info.get("bands").findValuesAsString("noDataValue")).hasSize(3).containsOnly("NaN");
    assertThat(info.get("metadata").get("").get("VARIABLE").asString()).isEqualTo(MARKUP);
    succeed(line + "@map.csv");
    assertThat(rows().getFirst()).startsWith("950.0,4950.0,");
    assertMapAgreesWithTable(3, 49);
  }

  @Test
  void listedSitesOnAGridGiveAMapWithHoles() throws Exception {
    write(
        "mask.csv",
        "x,y,wet\n1240,5100,1\n1000,5000,0\n1040,5000,0.2\n1000,5050,0.4\n1040,5050,NA\n");
    String line = "predict" + GIVEN + "--covariates wet --no-variance --at @mask.csv --out ";
    succeed(line + "@map.tif");
    JsonNode info = info();

    assertThat(info.get("geoTransform")).hasToString("[980.0,40.0,0.0,5125.0,0.0,-50.0]");
    assertThat(info.has("coordinateSystem")).isFalse();
    assertThat(valuesAt("1120 5000\n")).containsExactly(Double.NaN);
    succeed(line + "@map.csv");
    assertMapAgreesWithTable(1, 19);
  }

  @Test
  void withoutAnExtentTheOutermostSitesSpanTheData() throws Exception {
    succeed("predict" + GIVEN + "--raster 5x2 --out @map.tif");
    assertThat(info().get("geoTransform")).hasToString("[950.0,100.0,0.0,5300.0,0.0,-200.0]");
    succeed("predict" + GIVEN + "--cell 150 --out @map.tif");
    assertThat(info().get("geoTransform")).hasToString("[925.0,150.0,0.0,5375.0,0.0,-150.0]");
    assertThat(info().get("size")).hasToString("[4,3]");
  }

  @Test
  void drawsAcrossTheDateLineAreInDegrees() throws Exception {
    String line =
        "simulate --data @globe.csv --value z --variance 1 --range 99 --cell 1 --draws 2 --out ";
    succeed(line + "@map.tif");
    JsonNode info = info();

    assertThat(info.get("geoTransform")).hasToString("[178.5,1.0,0.0,52.5,0.0,-1.0]");
    assertThat(system(info)).startsWith("GEOGCRS").endsWith("ID[\"EPSG\",4326]]");
    assertThat(info.get("bands").findValuesAsString("description"))
        .containsExactly("draw_1", "draw_2");
    succeed(line + "@map.csv");
    assertMapAgreesWithTable(2, 0.49);
  }

  @ParameterizedTest
  @CsvSource({"'--lonlat lon,lat', 7844", "'--coords lon,lat', 7844", "'--coords lon,lat', 4326"})
  void aSystemInDegreesIsReadAsOne(String columns, int code) throws Exception {
    succeed(
        "simulate --variance 1 --range 1 --raster 2x2 --extent 130,-30,132,-28 --out @map.tif "
            + (columns + " --crs epsg:" + code));
    assertThat(system(info())).startsWith("GEOGCRS").endsWith("ID[\"EPSG\"," + code + "]]");
  }

  @Test
  void aRowMayBeLongerThanSixteenBitsCanCount() throws Exception {
    String line = "predict" + GIVEN + "--no-variance --raster 12000x1 --out ";
    succeed(line + "@map.tif");
    succeed(line + "@map.csv");
    assertMapAgreesWithTable(1, 0.01);
  }

  @Test
  void aFormulaFindsItsColumnsOnARaster() throws IOException {
    write("grid.csv", "east,north,z\n0,0,1\n4,0,2\n0,2,4\n");
    String line = "predict --data @grid.csv --value z --cell 1 --no-variance --out @map.csv ";
    succeed(line + "--coords east,north --kernel exponential --variance 1 --range 3");
    List<String> expected = rows();
    succeed(line + "--covariance exponential(east,north;variance=1,range=3)");
    assertThat(rows()).hasSize(15).isEqualTo(expected);
  }

  @Test
  void axesThatLookSwappedDrawAWarning() {
    String line = "predict" + GIVEN + "--cell 100 --out @map.tif --dry-run --coords ";
    assertThat(succeed(line + "y,x").err()).contains("takes \"y\" as its eastward axis");
    assertThat(succeed(line + "x,y").err()).doesNotContain("eastward");
  }

  @Test
  void anExtentGrowsToWholeCells() throws IOException {
    CliRun run =
        succeed("predict" + GIVEN + "--cell 300 --extent 1000,5000,1400,5200 --out @map.csv");
    assertThat(run.err()).contains("the extent ends at 1600,5300");
    assertThat(rows()).hasSize(2).last().asString().startsWith("1450.0,5150.0,");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          predict GIVEN --at @data.csv                        | do not form a regular grid
          predict GIVEN --coords x --at @data.csv             | needs two coordinates
          predict GIVEN --cell 0                              | must be positive
          predict GIVEN --cell 1e-4                           | units of the coordinates
          predict GIVEN --cell 1 --raster 2x2                 | not both
          predict GIVEN --at @data.csv --extent 0,0,1,1       | --extent needs
          predict GIVEN --cell 1 --extent 1,0,0,1             | least below its greatest
          predict GIVEN --cell 1 --extent 0,0,9               | four numbers
          predict GIVEN --cell 50 --extent 5000,1000,5200,1400 | axes swapped
          predict GIVEN --cell 50 --crs WGS84                 | EPSG:32631
          predict GIVEN --cell 50 --crs EPSG:900913           | --crs must have a code
          predict GIVEN --cell 50 --crs EPSG:4326             | the sites are not
          predict GLOBE --cell 1 --crs EPSG:32660             | reprojects nothing
          predict GLOBE --cell 1 --extent 50,179,52,181       | beyond a pole
          predict --data @data.csv --value 3 --cell 9 --covariance exponential(x,y;variance=1,range=9)*group(wet) | column "wet"
          simulate GIVEN --cell 50 --draws 70000              | at most 65,535 bands
          simulate --variance 1 --range 1 --cell 1            | needs an --extent
          """)
  void whatCannotGiveAMapIsRefusedBeforeTheWork(String line, String message) {
    String globe = "--data @globe.csv --value z --variance 1 --range 99";
    CliRun run =
        run(line.replace("GIVEN", GIVEN).replace("GLOBE", globe) + " --out @map.tif --dry-run");
    assertThat(run.err()).contains(message);
    assertThat(run.exit()).isEqualTo(2);
  }

  /** Looks at two opposite corners of each site's cell, which lie so far from its centre. */
  private void assertMapAgreesWithTable(int bands, double reach) throws Exception {
    List<double[]> rows =
        rows().stream()
            .map(row -> Arrays.stream(row.split(",", -1)).mapToDouble(MapsTest::number).toArray())
            .toList();
    double[] expected =
        rows.stream()
            .flatMapToDouble(row -> Arrays.stream(row, row.length - bands, row.length))
            .toArray();
    for (double shift : new double[] {-reach, reach}) {
      var places = new StringBuilder();
      rows.forEach(row -> places.append((row[0] + shift) + " " + (row[1] + shift) + "\n"));
      double[] found = valuesAt(places.toString());
      // GDAL prints 15 digits.
      assertThat(found)
          .usingElementComparator(
              (a, b) -> a.equals(b) || Math.abs(a - b) <= 1e-14 * Math.abs(b) ? 0 : 1)
          .containsExactly(expected);
    }
  }

  private double[] valuesAt(String places) throws Exception {
    write("places.txt", places);
    var program = new ProcessBuilder("gdallocationinfo", "-geoloc", "-valonly", "map.tif");
    return gdal(program.redirectInput(folder.resolve("places.txt").toFile()))
        .lines()
        .mapToDouble(MapsTest::number)
        .toArray();
  }

  private JsonNode info() throws Exception {
    return new JsonMapper().readTree(gdal(new ProcessBuilder("gdalinfo", "-json", "map.tif")));
  }

  private static String system(JsonNode info) {
    return info.get("coordinateSystem").get("wkt").asString();
  }

  /** The output of a program of GDAL's, which must have no complaint. */
  private String gdal(ProcessBuilder program) throws Exception {
    Path errors = folder.resolve("errors.txt");
    Process process;
    try {
      process = program.directory(folder.toFile()).redirectError(errors.toFile()).start();
    } catch (IOException _) {
      Files.createDirectories(LEFT_OUT.getParent());
      Files.writeString(LEFT_OUT, "Left out: reading maps with GDAL. .ci/run installs it.\n");
      return abort("GDAL is not installed");
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).isZero();
    assertThat(errors).isEmptyFile();
    return output;
  }

  private static double number(String text) {
    return text.matches("|nan|NA") ? Double.NaN : Double.parseDouble(text);
  }

  private List<String> rows() throws IOException {
    return Files.readAllLines(folder.resolve("map.csv")).stream().skip(1).toList();
  }

  /** Runs a command line in which @NAME is a file in the test's folder. */
  private CliRun run(String line) {
    return CliRun.of(
        Arrays.stream(line.strip().split(" +"))
            .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) : word)
            .toArray());
  }

  private CliRun succeed(String line) {
    CliRun run = run(line);
    assertThat(run.exit()).as(run.err()).isZero();
    return run;
  }

  private void write(String name, String... text) throws IOException {
    Files.writeString(folder.resolve(name), String.join("", text));
  }
}
