package dev.tilechol.inputs.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulaTest {
  private static final List<String> FORMULAS =
      List.of(
          "exponential(lonlat(lon,lat); variance=300, range=400) * exponential(day; range=2) + group(station; variance=40)",
          "periodic(t; variance=6, period=1, scale=1.3) * gaussian(t; range=90) + matern(t; variance=4e-7, range=0.7, smoothness=1.5)",
          "coregion(metal; labels=[lead,\"zinc (total)\"], sd=[0.7,0.75], correlation=[-0.95]) * spherical(x,y; range=500) + white(metal; variance=[0,0.02])",
          "matern(a,b,\"c \"\"d\"\"\"; range=each) + wendland(x,y; range=[?,2]) + coregion(k) * group(j)",
          "gaussian(x,y; range=1, anisotropy_ratio=2, anisotropy_angle=-30) + exponential(range=3, time_scale=0.5)");

  private static final Points TABLE =
      Points.euclidean(new double[] {0, 3, 1}, new double[] {0, 4, 1})
          .withColumn("day", new double[] {1, 1.25, 3})
          .withLabels("metal", new String[] {"zinc", "lead", "zinc"});

  @Test
  void aFormulaIsPrintedAsItWasTyped() {
    FORMULAS.forEach(text -> assertThat(Covariance.parse(text).formula()).isEqualTo(text));
  }

  @Test
  void spellingThatLeavesNoDoubtIsAccepted() {
    assertThat(
            Covariance.parse(" Gaussian( 'east m' ,“n”,RANGE = 2. )\n*group(`s`;variance=+1E+1,)"))
        .isEqualTo(Covariance.parse("gaussian(\"east m\",n; variance=10, range=2) * group(s)"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
          #  #                                  | at its end: expected matern, exponential
          gausian(x)                            | at character 1, `gausian(x)`: expected matern
          gaussian(x; rnage=2)                  | character 13, `rnage=2)`: gaussian has no rnage; it takes variance, range
          gaussian(x; range=-2)                 | character 19, `-2)`: range must be positive
          gaussian(x; range=1e999)              | range must be positive and finite
          gaussian(x; range=1,5)                | character 21, `5)`: expected name=value
          gaussian(x; range=2km)                | character 19, `2km)`: expected a number
          gaussian(x; range=1, range=2)         | character 22, `range=2)`: range is given twice
          gaussian(x,y,z; range=[1,2])          | one for each of the 3 columns
          gaussian(x,x)                         | column "x" is given twice
          gaussian(east m)                      | character 15, `m)`: expected a comma, ; or ). A name with spaces
          gaussian("east m)                     | character 10, `"east m)`: this quote is never closed
          gaussian(x                            | at its end
          gaussian(x) gaussian(y)               | character 13, `gaussian(y)`: expected + or *
          2 * gaussian(x)                       | write it as a factor's variance
          (group(a) + group(b)) * gaussian(x)   | multiply the brackets out
          group(a;variance=1)*group(b;variance=1) | character 21, `group(b;variance=1)`: a product has one variance
          coregion(a) * gaussian(x; variance=1) | coregion or white already gives it
          group(a) + spherical(a,b,c,d)         | character 12, `spherical(a,b,c,d)`: spherical is positive definite in at most three
          wendland(lonlat(a,b),t)               | span 4, since lonlat spans three
          periodic(a,b)                         | periodic takes one column
          coregion(a; correlation=[1.2])        | character 26, `1.2])`: correlation must lie from -1 to 1
          coregion(a; correlation=[.9,.9,-.9])  | no 3 variables can have these correlations
          coregion(a; sd=[1,2], correlation=[0,0]) | for 2 labels, correlation needs 1 number, not 2
          white(a)                              | needs a term for the field
          """)
  void aRefusalPointsAtThePlace(String text, String message) {
    assertThatThrownBy(() -> Covariance.parse(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void theLimitsAreTheStatedOnes() {
    assertThat(Covariance.parse("group(a)" + "+group(a)".repeat(15)).terms()).hasSize(16);
    assertThatThrownBy(() -> Covariance.parse("group(a)" + "+group(a)".repeat(16)))
        .hasMessageContaining("at most 16 terms");
    assertThatThrownBy(() -> Covariance.parse("group(a)" + "*group(a)".repeat(8)))
        .hasMessageContaining("to 8 factors");
    assertThatThrownBy(() -> Covariance.parse("coregion(a; sd=[1" + ",1".repeat(100_000) + "])"))
        .hasMessageContaining("at most 32 labels");
    assertThatThrownBy(() -> Covariance.parse(" ".repeat(250_001)))
        .hasMessageContaining("at most 250000 characters");
  }

  @Test
  void anyTextGivesAFormulaThatReadsBackOrARefusalWithItsPlace() {
    var random = new Random(1);
    String signs = "()[],;=+*?\"'`“” \n\0.-e019xé\ud83d";
    int accepted = 0;
    for (int round = 0; round < 20_000; round++) {
      var text = new StringBuilder(FORMULAS.get(random.nextInt(FORMULAS.size())));
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        String other = FORMULAS.get(random.nextInt(FORMULAS.size()));
        int from = random.nextInt(other.length());
        switch (random.nextInt(3)) {
          case 0 -> text.insert(at, signs.charAt(random.nextInt(signs.length())));
          case 1 -> text.delete(at, at + 1 + random.nextInt(12));
          default ->
              text.insert(at, other, from, Math.min(other.length(), from + random.nextInt(30)));
        }
      }
      Covariance read;
      try {
        read = Covariance.parse(text.toString());
      } catch (BadInputException e) {
        assertThat(e.problem()).as("%s", text).matches("(?s)at (its end|character \\d+, `.*`): .+");
        continue;
      }
      assertThat(Covariance.parse(read.formula())).as("%s", text).isEqualTo(read);
      accepted++;
    }
    assertThat(accepted).isBetween(500, 15_000);
  }

  @Test
  void covariancesAddAndMultiply() {
    Covariance space = Matern.of(2, 5, 0.5).plus(Covariance.parse("group(metal; variance=3)"));
    Covariance time = Covariance.parse("periodic(day; variance=7, period=1, scale=2)");
    SymmetricMatrix a = space.times(time).withNugget(0.5).over(TABLE);

    assertThat(a.get(0, 0)).isCloseTo(35.5, within(1e-13));
    assertThat(a.get(0, 1)).isCloseTo(14 * Math.exp(-1 - 0.25), within(1e-13));
    assertThat(a.get(0, 2)).isCloseTo(14 * Math.exp(-Math.sqrt(2) / 5) + 21, within(1e-13));
    assertThat(Covariance.parse("coregion(k; sd=[1,2])").times(Matern.of(4, 1, 1)).formula())
        .startsWith("coregion(k; sd=[2,4]");
    assertThatThrownBy(() -> space.withNugget(1).times(time)).hasMessageContaining("nugget");
  }

  @Test
  void parametersAreListedAndSetByTheirNames() {
    Covariance open =
        Covariance.parse("coregion(metal) * matern(x,y; range=each) * gaussian(day) + white(metal)")
            .withLabelsOf(TABLE);

    assertThat(open.parameters().stream().map(CovarianceParameter::name))
        .containsExactly(
            "1.sd.lead",
            "1.sd.zinc",
            "1.correlation.lead.zinc",
            "1.2.range.x",
            "1.2.range.y",
            "1.smoothness",
            "1.3.range",
            "2.variance.lead",
            "2.variance.zinc",
            "nugget");
    assertThat(open.parameters("1.range")).hasSize(3);
    assertThat(open.with("range", 2).with("1.2.range.y", 3).formula())
        .contains("matern(x,y; range=[2,3]) * gaussian(day; range=2)");
    assertThatThrownBy(() -> open.with("2.range", 1)).hasMessageContaining("It has 1.sd.lead");
    assertThatThrownBy(() -> open.with("sd", 1).with("range", 1).with("variance", 0).over(TABLE))
        .hasMessageContaining("no value for 1.correlation.lead.zinc.");
  }

  @Test
  void listsGoBySortedLabelAndStayTiedToThem() {
    Covariance tied =
        Covariance.parse("coregion(metal; sd=[1,2], correlation=[0.5])").withLabelsOf(TABLE);

    assertThat(tied.over(TABLE).get(0, 1)).isCloseTo(1, within(1e-15));
    assertThat(tied.over(TABLE.select(new int[] {0})).get(0, 0)).isEqualTo(4);
    assertThatThrownBy(() -> tied.over(TABLE.withLabels("metal", new String[] {"a", "b", "a"})))
        .hasMessageContaining("values only for lead, zinc");
    assertThatThrownBy(() -> Covariance.parse("coregion(metal; sd=[1,2,3])").over(TABLE))
        .hasMessageContaining("for 2 labels (lead, zinc), sd needs 2 numbers, not 3");
    assertThat(TABLE.withLabels("k", new String[] {"10", "9", "-1"}).sortedLabels("k"))
        .containsExactly("-1", "9", "10");
  }
}
