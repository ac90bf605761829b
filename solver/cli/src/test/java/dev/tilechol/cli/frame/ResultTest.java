package dev.tilechol.cli.frame;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ResultTest {
  @Test
  void dottedPathsNestAndNumbersThatAreNotFiniteAreNull() {
    var result = new Result();
    result.put("a.b", 1).put("c", Double.NaN).put("a.d", List.of(0.5, Double.NEGATIVE_INFINITY));
    result.put("e", List.of(new Fields().put("name", "\"x\"\n").put("on", true)));

    assertThat(result.toJson())
        .isEqualTo(
            """
            {"a":{"b":1,"d":[0.5,null]},"c":null,"e":[{"name":"\\"x\\"\\n","on":true}]}
            """);
  }

  @Test
  void theSummaryAlignsItsRowsAndEndsWithTheClosing() {
    var result =
        new Result()
            .closing("last")
            .row("Rows", "3")
            .table(List.of("Name", "Value"), List.of(List.of("intercept", "1")))
            .row("Covariance", "matern");

    assertThat(result.toText())
        .isEqualTo(
            """
            Rows        3
            Covariance  matern

            Name       Value
            intercept  1

            last
            """);
  }
}
