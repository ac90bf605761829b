package dev.tilechol.inputs.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.files.Sources;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          , | 0   | 1.234 & 987       | 1.234
          , | 0   | 1,234 & 1,234.5   | 1234
          , | 0   | 1,234 & 1,000,000 | 1234
          , | 0   | 1,234 & 2,5       | 1.234
          , | 0,5 | 1,234 & 2         | 1.234
          ; | 0   | 1,234 & 2,345     | 1.234
          ; | 0   | 1.234 & 2.345     | 1.234
          ; | 0   | 1.234 & 1.234,5   | 1234
          ; | 0,5 | 1.234 & 2.5       | 1.234
          , | 0.5 | 1,234 & 987       | 1234
          ; | 0.5 | 1.234 & 987       | 1.234
          ; | 0   | 1 234,5 & 2       | 1234.5
          ; | 0   | 1'234.5 & 2       | 1234.5
          ; | 0   | -1,5E-01 & 2      | -0.15
          """)
  void theRestOfTheFileSettlesAMark(char separator, String neighbour, String cells, double first) {
    assertThat(column(separator, neighbour, cells).numbers()[0]).isEqualTo(first);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          , | 0   | 1,234 & 2,345
          , | 0   | 1,234 & 2.5
          ; | 0   | 1,234 & 987
          ; | 0   | 1.234 & 2,5
          ; | 0,5 | 1.234 & 987
          ; | 0   | 1.234 & 987
          """)
  void aMarkThatNothingSettlesIsRefused(char separator, String neighbour, String cells) {
    assertThatThrownBy(() -> column(separator, neighbour, cells).numbers())
        .hasMessageStartingWith("f:2: column \"z\" holds")
        .hasMessageContainingAll("ambiguous", "thousands");
  }

  /** The first of January 2020 is day 18,262, and the third of April 93 days later. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2020-04-03 & NA            | 18355
          2020/4/3                   | 18355
          20200403 & 20200404        | 18355
          2020-04                    | 18353
          2020-04-03T06:00           | 18355.25
          2020-04-03 06:00:00 UTC    | 18355.25
          2020-04-03T11:30:00+05:30  | 18355.25
          2020-04-02T22:00:00-0800   | 18355.25
          20200403T060000Z           | 18355.25
          2020-04-03T00:00:08.64Z    | 18355.0001
          2020-04-02T24:00           | 18355
          03.04.2020                 | 18355
          03/04/2020 & 25/04/2020    | 18355
          4/3/2020 6:00 PM & 4/25/2020 | 18355.75
          2020040306 & 2020040400    | 18355.25
          202004030600.0             | 18355.25
          2.020040306e+09            | 18355.25
          20200403060000 & NA        | 18355.25
          20200403.25                | 18355.25
          20200403_0600              | 18355.25
          2020040306:00              | 18355.25
          20200403 0600              | 18355.25
          202004 & 202012            | 18353
          1585893600 & 1585893601    | 1585893600
          2020-04-03 12:00 AM        | 18355
          3 Apr 2020                 | 18355
          03-APR-2020 06:00          | 18355.25
          03APR2020                  | 18355
          April 3, 2020 6:00 PM      | 18355.75
          18355.5 & 20200403         | 18355.5
          """)
  void readsTimesAsDays(String cells, double first) {
    assertThat(times(column(',', "0", cells))[0]).isCloseTo(first, within(Math.ulp(first)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          03/04/2020 & 04/04/2020 | the day or the month could come first
          2020-04-03 13:00 AM     | no such date or time
          2020023006              | no such date
          2020040399 & 2020040306 & 2020040307 | this is none
          2.02004E+11             | a spreadsheet has rounded
          25/04/20                | no year of four digits
          2021-02-29              | no such date
          2020-04-03T25:00        | no such date or time
          18355 & 2020-04-03      | the column holds dates, and this is none
          """)
  void refusesTimesByCause(String cells, String cause) {
    assertThatThrownBy(() -> times(column(',', "0", cells)))
        .hasMessageStartingWith("f:2:")
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "Ah & Bw & NA & 3, true",
    "1 & 2 & 1 & 2 & 1 & 2a & 2a, true",
    "1.5 & 2.5 & <0.1, false",
    "1 & 2 & 3 & oops, false",
    "1.5 & 2.5 & ND & ND & ND, false",
    "1 & 2 & NA, false"
  })
  void tellsLabelsFromNumbersWithAFault(String cells, boolean labels) {
    assertThat(Labels.areIn(column(',', "0", cells))).isEqualTo(labels);
  }

  private static Column column(char separator, String neighbour, String cells) {
    var text = new StringBuilder("x" + separator + "z\n");
    for (String cell : cells.split(" & ", -1)) {
      text.append('"' + neighbour + '"' + separator + '"' + cell + "\"\n");
    }
    Table table = Table.read(Sources.of(text.toString()), List.of("x", "z"));
    table.interpret(table.columns());
    return table.column("z");
  }

  static double[] times(Column column) {
    return Timestamps.areSpelledOut(column) || Timestamps.arePacked(column)
        ? Timestamps.days(column, Timestamps.order(column), _ -> false)
        : column.numericTimes();
  }
}
