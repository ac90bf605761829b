package dev.tilechol.cli.frame;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options. A refusal's message goes between the option and its value. */
public final class Values {
  private Values() {}

  /** A finite decimal number. */
  public static double real(String text) {
    try {
      double value = new BigDecimal(text.strip()).doubleValue();
      if (Double.isFinite(value)) {
        return value;
      }
    } catch (NumberFormatException _) {
      if (text.matches("-?\\d+,\\d+")) {
        throw new TypeConversionException("must be a number with a decimal point and no commas");
      }
    }
    throw new TypeConversionException("must be a finite number");
  }

  /** A whole number, which may be written as 1e6, of at most the given magnitude. */
  public static long whole(String text, long limit) {
    try {
      var value = new BigDecimal(text.strip());
      if (value.abs().compareTo(BigDecimal.valueOf(limit)) > 0) {
        throw new TypeConversionException(
            "must be at most " + Formatting.count(limit) + " in size");
      }
      return value.longValueExact();
    } catch (NumberFormatException | ArithmeticException _) {
      throw new TypeConversionException("must be a whole number");
    }
  }

  /** A constant as the user types it. */
  public static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The constant with this name, in any case and with hyphens for underscores. */
  public static <E extends Enum<?>> E choice(String text, List<E> choices) {
    var names = new ArrayList<String>();
    for (E choice : choices) {
      names.add(name(choice));
      if (names.getLast().equalsIgnoreCase(text.strip())) {
        return choice;
      }
    }
    throw new TypeConversionException("must be " + Formatting.list(names, "or"));
  }
}
