package dev.tilechol.cli.data;

import static dev.tilechol.cli.data.DatasetTest.read;
import static dev.tilechol.cli.data.DatasetTest.source;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fill codes, places that stand for none and copies go; what only resembles them stays. */
class DroppedRowsTest {
  @ParameterizedTest
  @CsvSource({
    "-9999, 0, 3, 1",
    "999.9999, 0, 3, 1",
    "99.00, 0, 8, 1",
    "-888, 5, 40, 1",
    "999, 0, 360, 1",
    "-99, 0, 3000, 1",
    "-9999, -5000, 5000, 1",
    "-999.900024, -3, 3, 1",
    "32767, 0, 4000, 1",
    "1e20, 0, 1e6, 1",
    "-3.4028235e38, -1, 1, 1",
    "99999999, 0, 1, 1",
    "-9, 0, 1, 1",
    "255, 0, 20, 1",
    "-998, 0, 20, 1",
    "-1000, 0, 20, 1",
    "-1e10, -500, 500, 1",
    "1e15, 0, 1e6, 1",
    "255, 0, 150, 0",
    "-1000, -300, -100, 0",
    "1e10, 0, 1e9, 0",
    "99, 90, 98, 0",
    "99, 40, 85, 0",
    "999, 1000, 1030, 0",
    "-999, -4000, -10, 0",
    "-99, -90, 50, 0",
    "0, 500, 501, 0",
    "5000, 0, 1, 0",
    "1e20, 1e18, 3e19, 0",
    "100, 0, 1, 0"
  })
  void aCodeIsMissingOnlyFarOutsideItsColumn(String cell, double low, double high, int dropped) {
    String table = "x,y,z/-1,0," + cell + rows(40, i -> i + ",0," + (low + (high - low) * i / 39));
    Dataset data = read(table, "--value z");
    assertThat(data.rowsDropped()).isEqualTo(dropped);
    assertThat(data.warnings())
        .filteredOn(line -> line.contains(cell) && line.contains("--as-is"))
        .hasSize(dropped);
    assertThat(read(table, "--value z --missing none").rowsDropped()).isZero();
    assertThat(read(table, "--value z --as-is").rowsDropped()).isZero();
  }

  @Test
  void aLongTailKeepsItsEnd() {
    String table = "x,y,z/-1,0,999" + rows(40, i -> i + ",0," + Math.pow(400, i / 39.0));
    assertThat(read(table, "--value z").warnings()).isEmpty();
    String pareto = "x,y,z/-1,0,99" + rows(100, i -> i + ",0," + 25.0 / (i + 1));
    assertThat(read(pareto, "--value z").warnings()).isEmpty();
  }

  @Test
  void codesGoFromEveryColumnThatIsReadAndFromNoOther() {
    String table =
        "lon,lat,t,c,z,other/-999,-999,20200101,1,1,1/1,1,-9999,1,1,1/2,2,20200101,-9999,1,1/-99,3,20200101,1,1,-9999"
            + rows(9, i -> i + ",5,2020010" + (i + 1) + "," + i + "," + i + "," + i);
    assertThat(read(table, "--value z --time t --covariates c").line(0)).isEqualTo(5);
  }

  @Test
  void theUserNamesMoreCodes() {
    Dataset data = read("x,y,z/0,0,MM/1,0,-1.0/2,0,3/3,0,4/4,0,-9999", "--value z --missing -1,MM");
    assertThat(data.values()).containsExactly(3, 4);
  }

  @ParameterizedTest
  @CsvSource({
    "'lon,lat', 151, -27, 2, 1", "'lon,lat', -10, 36, 25, 1", "'lon,lat', 150, -20, 60, 1",
    "'x,y', 178000, 330000, 4000, 1", "'lon,lat', -20, -20, 40, 0", "'lon,lat', -80, -60, 140, 0",
    "'x,y', 1, 1, 9, 0", "'x,y', 0, 100, 2, 0"
  })
  void theOriginIsNoPositionOnlyFarFromTheRest(
      String names, double x, double y, double side, int dropped) {
    String rest =
        names
            + rows(25, i -> (x + side * (i % 5) / 4) + "," + (y + side * Math.floorDiv(i, 5) / 4));
    String option = (names.equals("x,y") ? "--coords " : "--lonlat ") + names;
    assertThat(read(rest + "/0,0.0", option).rowsDropped()).isEqualTo(dropped);
    assertThat(read(rest + "/0,0", option + " --as-is").rowsDropped()).isZero();
    Dataset sites = Dataset.sites(source(names + "/0,0/" + x + "," + y), read(rest, option));
    assertThat(sites.table().size()).isEqualTo(2);
    assertThat(sites.rowsDropped()).isEqualTo(dropped);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0,0,1,a/1,0,2,a/0,0,1.0,b/1,0,2,b | --value z                | 2
          0,0,1,a/1,0,2,a/0,0,1,b           | --value z --as-is        | 3
          0,0,1,a/1,0,2,a/0,0,1,b           | --value z --covariates s | 3
          0,0,1,1/1,0,2,1/0,0,1,2           | --value z --time s       | 3
          0,0,1,a/0,0,1,a/0,0,3,a           | --value z                | 3
          0,0,1,a/0,0,3,a/0,0,1,a/0,0,3,a   | --value z                | 2
          0,0,1,a/0,0,1,a                   | --coords x,y             | 2
          """)
  void onlyExactCopiesCountOnce(String rows, String options, int size) {
    assertThat(read("x,y,z,s/" + rows, options).size()).isEqualTo(size);
  }

  @Test
  void repeatedMeasurementsThatAgreeByRoundingStay() {
    var random = new Random(1);
    String table =
        "x,y,z" + rows(200, i -> i / 2 + ",0," + (i / 2 + Math.round(2 * random.nextGaussian())));
    assertThat(read(table, "--value z").size()).isEqualTo(200);
  }

  @Test
  void copiesGoFromBesideAFewRepeatedMeasurements() {
    String once = rows(30, i -> i + ",0," + Math.sin(i));
    assertThat(read("x,y,z/50,0,1/50,0,2" + once + once, "--value z").size()).isEqualTo(32);
  }

  private static String rows(int count, IntFunction<String> row) {
    return IntStream.range(0, count)
        .mapToObj(i -> "/" + row.apply(i))
        .collect(Collectors.joining());
  }
}
