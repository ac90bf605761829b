package dev.tilechol.cli.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.Source;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** In these tables a slash stands for the end of a line. */
class DatasetTest {
  @Test
  void dropsTheRowsThatLackANeededCellAndNoOthers() {
    Dataset data =
        read(
            "x,y,z,soil,e,other/0,1,2,a,0.1,NA/1,1,NA,a,0,1//2,1,3,,0,1/3,4,5,b,0.2,",
            "--value z --covariates soil --noise e");
    assertThat(data.coordinates()).isDeepEqualTo(new double[][] {{0, 3}, {1, 4}});
    assertThat(data.values()).containsExactly(2, 5);
    assertThat(data.noise()).containsExactly(0.1, 0.2);
    assertThat(((Covariate.Categories) data.covariates().getFirst()).labels())
        .containsExactly("a", "b");
    assertThat(data.line(1)).isEqualTo(6);
    assertThat(data.rowsDropped()).isEqualTo(2);
    assertThat(data.warnings())
        .containsExactly(
            "standard input: dropped 2 of 4 rows, with no value for \"z\" or \"soil\" (lines 3, 5)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Y,X,z/2,1,3                | --coords X,Y
          LAT, Long ,z/2,1,3         | --lonlat Long,LAT
          longitude,latitude,x/1,2,3 | --lonlat longitude,latitude
          """)
  void saysWhichCoordinatesItTook(String table, String option) {
    Dataset data = read(table, "--value 3");
    assertThat(data.coordinates()).isDeepEqualTo(new double[][] {{1}, {2}});
    assertThat(data.columns().lonLat()).isEqualTo(option.startsWith("--lonlat"));
    assertThat(data.notes()).containsExactly("standard input: took " + option);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          e,n,z/1,2,3             | --value z                    | The columns are "e", "n", "z"
          1,2,3                   | --value 3                    | give its columns by number
          x,y,lon,lat/1,2,3,4     | --noise 1                    | Give --coords x,y or --lonlat lon,lat
          lon,lat/40,-105.3       | --noise 1                    | :2: column "lat" holds -105.3; a latitude lies between -90 and 90. Are lon and lat swapped?
          lon,lat/181072,333611   | --noise 1                    | projected
          x,y/1,2                 | --value y                    | cannot be the default
          x,y,z/1,2,NA            | --value z                    | column "z" has no values
          x,y,z/1,2,NA/,2,3       | --value z                    | every row lacks "x" or "z"
          x,y,z/1,2,-1            | --noise z                    | a noise variance cannot be negative
          x,y,z/1,2,3             | --coords x,X                 | given twice
          x,y,z/1,2,3             | --value z --covariates z     | both the value and a covariate
          x,y,z/1,2,3             | --lonlat x                   | takes two columns
          x,y,z/1,2,3             | --lonlat x,y --coords x,y    | not both
          x,y,z/1,2,.5/2,2,.7/3,2,<1 | --covariates z            | :4: column "z" holds "<1"
          """)
  void refusesByCause(String table, String options, String cause) {
    assertThatThrownBy(() -> read(table, options))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x,y,z/0,0,1/1,0,-9999/2,0,3        | --value z        | :3: column "z" holds -9999, which looks like a fill value
          x,y,z/0,0,1/1,0,9.96921e36         | --value z        | looks like a fill value
          a,b/-170,-60/20,10/175,55          | --coords a,b     | give --lonlat a,b
          a,b/-60,1/10,20/55,359             | --coords a,b     | give --lonlat b,a
          x,y,s/0,0,clay/1,0,Clay            | --covariates s   | :3: column "s" holds Clay, which was read as another category than clay
          x,y,s/0,0,1/1,0,one/2,0,two        | --covariates s   | read as categories
          x,y,t/0,0,20200131/1,0,20200201    | --time t         | read as a year, month and day
          """)
  void warnsOfWhatLooksWrong(String table, String options, String warning) {
    assertThat(read(table, options).warnings()).singleElement().asString().contains(warning);
  }

  @Test
  void ordinaryNumbersDrawNoWarning() {
    assertThat(read("x,y,z/0,0,113/200,50,999/90,20,1839", "--value z").warnings()).isEmpty();
  }

  @Test
  void sitesFollowTheObservationsAndKeepTheirRows() {
    Dataset observed =
        read("longitude,latitude,z,soil/0,0,1,a/1,0,2,7/2,0,3,a", "--value z --covariates soil");
    Dataset sites = Dataset.sites(source("SOIL,lat,lon,z/7,5,6,NA/7,,6,1/7,7,8,2"), observed);
    assertThat(sites.coordinates()).isDeepEqualTo(new double[][] {{6, 8}, {5, 7}});
    assertThat(sites.values()).containsExactly(Double.NaN, 2);
    assertThat(sites.covariates()).singleElement().isInstanceOf(Covariate.Categories.class);
    assertThat(sites.covariates().getFirst().name()).isEqualTo("soil");
    assertThat(sites.spread(new double[] {10, 20})).containsExactly(10, Double.NaN, 20);
    assertThat(Dataset.sites(source("lon,lat,soil/1,1,a"), observed).values()).isNull();
    assertThatThrownBy(() -> Dataset.sites(source("lon,lat,soil/1,1,a/1,2,b"), observed))
        .hasMessageStartingWith("sites:3: column \"soil\" holds \"b\"");
  }

  @Test
  void sitesWithNoHeaderFollowColumnsGivenByNumber() {
    Dataset observed = read("e,n,z/0,0,1", "--coords 2,1 --value 3");
    Dataset sites = Dataset.sites(source("5,6,7"), observed);
    assertThat(sites.coordinates()).isDeepEqualTo(new double[][] {{6}, {5}});
    assertThat(sites.values()).isNull();
  }

  @Test
  void sitesCannotCountTimeInAnotherWay() {
    Dataset observed = read("x,y,t/0,0,2020-04-03", "--time t");
    assertThatThrownBy(() -> Dataset.sites(source("x,y,t/0,0,94"), observed))
        .hasMessageContaining("holds numbers, but dates in");
  }

  @Test
  void typedColumnsOverrideThoseOfAModel() {
    var model = new ColumnChoice(List.of("a", "b"), true, "t", "z", List.of("c"), null);
    var typed = new ColumnChoice(List.of("x"), false, null, "v", List.of(), null);
    assertThat(typed.orElse(model))
        .isEqualTo(new ColumnChoice(List.of("x"), false, "t", "v", List.of("c"), null));
  }

  private static Dataset read(String table, String options) {
    DataOptions data =
        CommandLine.populateCommand(new DataOptions(), ("--data - " + options).split(" ", -1));
    return data.read(new UserFiles(() -> bytes(table)));
  }

  private static Source source(String table) {
    return Source.of("sites", bytes(table));
  }

  private static InputStream bytes(String table) {
    return new ByteArrayInputStream(table.replace('/', '\n').getBytes(StandardCharsets.UTF_8));
  }
}
