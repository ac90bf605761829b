package dev.tilechol.cli.frame;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormattingTest {
  @ParameterizedTest
  @CsvSource({
    "0, 3, 0",
    "-0.0, 3, 0",
    "1e-8, 3, 1e-8",
    "0.00123456, 3, 0.00123",
    "0.00099996, 3, 0.001",
    "-12345.678901234, 10, -12345.6789",
    "123456, 3, 123000",
    "999999, 3, 1e6",
    "2.5e300, 10, 2.5e300",
    "NaN, 3, NaN"
  })
  void numbersKeepTheirSignificantDigits(double value, int digits, String text) {
    assertThat(Formatting.number(value, digits)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({"0, 0 B", "999, 999 B", "999600, 1 MB", "1432000000, 1.43 GB"})
  void sizesTakeTheLargestUnitThatFits(long bytes, String text) {
    assertThat(Formatting.bytes(bytes)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({"0.25, 0.25 s", "119, 119 s", "150, 2.5 min", "36000, 10 h"})
  void durationsTakeAHandyUnit(double seconds, String text) {
    assertThat(Formatting.seconds(seconds)).isEqualTo(text);
  }
}
