package dev.tilechol.cli.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.Source;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** In these tables a slash stands for the end of a line, and a tilde for a slash. */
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
          X,Y,z/-170,-60,1/20,10,2/175,55,3 | --value z          | give --lonlat X,Y; for a plane, --coords X,Y or --as-is
          lon,lat/10,60           | --lonlat lat,lon             | Give --lonlat lon,lat, or --as-is
          siteLat,b/10,60         | --lonlat 1,2                 | are swapped
          LAT_DD,b/10,60          | --lonlat 1,2                 | are swapped
          p,z/POINT (1 2),1/LINESTRING EMPTY,2 | --coords p      | :3: column "p" holds "LINESTRING EMPTY"
          x,y,t/0,0,25~04~2020/0,1,04~25~2020 | --time t         | have the day first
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
          a,b/-170,-60/20,10/175,55          | --coords a,b     | give --lonlat a,b
          a,b/-60,1/10,20/55,359             | --coords a,b     | give --lonlat b,a
          x,y,s/0,0,clay/1,0,Clay            | --covariates s   | :3: column "s" holds Clay, which was read as the label clay
          x,y,s/0,0,1/1,0,one/2,0,two        | --covariates s   | read as categories
          x,y,t/0,0,20200131/1,0,20200201    | --time t         | read as a date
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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x,y,z/-100,-50,1/100,50,2          | --value z
          x,y,z/0,0,1/355,80,2               | --value z
          X,Y,z/-170,-60,1/175,55,3          | --value z --as-is
          lon,lat/10,60/11,61                | --lonlat lat,lon --as-is
          lateral,along/10,60/11,61          | --lonlat lateral,along
          """)
  void obeysCoordinatesThatMayBeRight(String table, String options) {
    Dataset data = read(table, options);
    assertThat(data.size()).isEqualTo(2);
    assertThat(data.warnings()).isEmpty();
  }

  @Test
  void readsAColumnOfPoints() {
    Dataset data =
        read("p;z/POINT (1.250 2);1,5/POINT EMPTY;2/point(3 4);3", "--lonlat p --value z");
    assertThat(data.coordinates()).isDeepEqualTo(new double[][] {{1.25, 3}, {2, 4}});
    assertThat(data.columns().coordinates()).containsExactly("p_x", "p_y");
    for (String sites : List.of("P/POINT (5 6)", "id,p/a,c(5, 6)", "lat,lon/6,5")) {
      assertThat(Dataset.sites(source(sites), data).coordinates())
          .isDeepEqualTo(new double[][] {{5}, {6}});
    }
    assertThat(read("p/POINT Z (1 2 3)", "--coords p").coordinates()).hasDimensions(3, 1);
    assertThat(read("p/POINT M (1 2 3)", "--coords p").coordinates()).hasDimensions(2, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x,y,s/0,0,"EU"/1,0,"NA"/2,0,NA      | --covariates s         | EU NA
          x,y,s/0,0,K/1,0,Na                  | --covariates s         | K Na
          x,y,s/0,0,Clay/1,0,CLAY./2,0,Clay   | --covariates s         | Clay Clay Clay
          x,y,s/0,0,Aa/1,0,aa                 | --covariates s --as-is | Aa aa
          x,y,s/0,0,"1"/1,0,"2"/2,0,NA        | --covariates s         | 1 2
          x,y,s/0,0,a/1,0,b/2,0,unk           | --covariates s --missing UNK | a b
          """)
  void readsLabels(String table, String options, String labels) {
    assertThat(((Covariate.Categories) read(table, options).covariates().getFirst()).labels())
        .containsExactly(labels.split(" ", -1));
  }

  @Test
  void quotesMakeNoCategoriesWhereEveryNumberHasThem() {
    String table = "x,y,s,other/\"0\",\"0\",\"1\",5/\"1\",\"0\",\"2\",5";
    assertThat(read(table, "--covariates s").covariates().getFirst())
        .isInstanceOf(Covariate.Numbers.class);
  }

  @Test
  void sitesSpellLabelsAsTheObservationsDo() {
    Dataset data = read("x,y,s/0,0,\"NA\"/1,0,\"Asia\"", "--covariates s");
    Covariate sites = Dataset.sites(source("x,y,s/0,0,ASIA/1,1,NA"), data).covariates().getFirst();
    assertThat(((Covariate.Categories) sites).labels()).containsExactly("Asia", "NA");
  }

  @Test
  void aColumnThatWasNotAskedForSettlesNoMark() {
    assertThat(read("x,y,z,m/0.5,0,\"2,590\",\"3,4\"/1,0,546,\"3,4\"", "--value z").values())
        .containsExactly(2590, 546);
    assertThat(read("x,y,z,m/0,0,2.590,\"3,4\"/1,0,546,\"3,4\"", "--value z").values())
        .containsExactly(2.59, 546);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Total,1,1/#S2,2,2/Mean,3,3", "1,1,1/# 2,2,2/Sum,3,3", "#1,1,1/%b,2,2/#3,3,3"})
  void noSiteIsDroppedForItsName(String rows) {
    Dataset sites =
        Dataset.sites(source("id,x,y/" + rows + "/#4,,/End,,"), read("x,y/0,0", "--coords x,y"));
    assertThat(sites.spread(sites.coordinates()[0]))
        .containsExactly(1, 2, 3, Double.NaN, Double.NaN);
  }

  @Test
  void aSiteWithoutItsNoiseGetsTheMean() {
    Dataset data = read("x,y,e/0,0,1/1,0,3", "--noise e");
    assertThat(Dataset.sites(source("x,y,e/0,0,/1,1,5"), data).noise()).containsExactly(2, 5);
  }

  /** The third of April 2020 is day 18,355, and the fourth of March 30 days earlier. */
  @Test
  void dayAndMonthHaveOneOrderInDataAndSites() {
    Dataset monthFirst = read("x,y,t/0,0,04.25.2020", "--time t");
    assertThat(Dataset.sites(source("x,y,t/0,0,03.04.2020"), monthFirst).times())
        .containsExactly(18_325);
    assertThatThrownBy(() -> Dataset.sites(source("x,y,t/0,0,25~04~2020"), monthFirst))
        .hasMessageContaining("have the month first");

    DataOptions data = CommandLine.populateCommand(new DataOptions(), "--data", "-", "--time", "t");
    Source sites = data.expectSites(source("x,y,t/0,0,25~04~2020"));
    var files = new UserFiles(() -> bytes("x,y,t/0,0,03~04~2020"), OutputStream::nullOutputStream);
    Dataset open = data.read(files, data.columns());
    assertThat(open.times()).containsExactly(18_355);
    assertThat(Dataset.sites(sites, open).times()).containsExactly(18_377);
  }

  @Test
  void typedColumnsOverrideThoseOfAModel() {
    var model = new ColumnChoice(List.of("a", "b"), true, "t", "z", List.of("c"), null);
    var typed = new ColumnChoice(List.of("x"), false, null, "v", List.of(), null);
    assertThat(typed.orElse(model))
        .isEqualTo(new ColumnChoice(List.of("x"), false, "t", "v", List.of("c"), null));
  }

  static Dataset read(String table, String options) {
    DataOptions data =
        CommandLine.populateCommand(new DataOptions(), ("--data - " + options).split(" ", -1));
    return data.read(
        new UserFiles(() -> bytes(table), OutputStream::nullOutputStream), data.columns());
  }

  static Source source(String table) {
    return Source.of("sites", bytes(table));
  }

  private static InputStream bytes(String table) {
    return new ByteArrayInputStream(
        table.replace('/', '\n').replace('~', '/').getBytes(StandardCharsets.UTF_8));
  }
}
