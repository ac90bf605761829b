package dev.tilechol.inputs.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
  @Property(seed = "1", tries = 3000)
  void agreesWithTheJdkToTheBit(
      @ForAll long digits,
      @ForAll @IntRange(min = 0, max = 63) int shift,
      @ForAll @IntRange(min = -30, max = 40) int scale) {
    BigDecimal number = BigDecimal.valueOf(digits >> shift, scale);
    assertThat(Numbers.parse(number.toString())).isEqualTo(Double.parseDouble(number.toString()));
    assertThat(Numbers.parse(number.toPlainString()))
        .isEqualTo(Double.parseDouble(number.toString()));
  }

  @ParameterizedTest
  @CsvSource({
    "1.5D+03, 1500",
    "1.5d-1, 0.15",
    "0.15-101, 0.15e-101",
    "−2.5e−1, -0.25",
    "+.5, 0.5",
    "5., 5",
    "9007199254740993, 9007199254740992",
    "4.9e-324, 4.9e-324",
    "1e999, Infinity",
    "1e-99999999999, 0"
  })
  void readsEverySpelling(String text, double value) {
    assertThat(Numbers.parse(text)).isEqualTo(value);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "", "-", ".", "e5", "1e", "1e+", "1f", "2d", "0x10", "1.2.3", "1-100", "1 2", "NaN"
      })
  void findsNoNumberIn(String text) {
    assertThat(Numbers.parse(text)).isNaN();
  }
}
