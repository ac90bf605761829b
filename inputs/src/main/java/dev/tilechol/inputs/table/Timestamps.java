package dev.tilechol.inputs.table;

import dev.tilechol.inputs.files.Numbers;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Objects;
import java.util.function.DoublePredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads a column of dates, with or without times of day, as days since 1970 began in UTC. */
public final class Timestamps {
  private static final double SECONDS_PER_DAY = 86_400;
  private static final String ISO = "Write dates as 2020-04-03 or 2020-04-03T14:30:00Z.";

  /** Compiled only when a column of dates is read. */
  private static final class Forms {
    static final Pattern DATE =
        Pattern.compile(
            "(?:(?<a>\\d{4}|\\d\\d?)(?<mark>[-/.])(?<b>\\d\\d?)(?:\\k<mark>(?<c>\\d{4}|\\d\\d?))?"
                + "|(?<compact>\\d{8}))"
                + "(?:(?:[T_]| +|(?<=\\d{8})(?=\\d\\d:))(?<hour>\\d\\d?)(?::?(?<minute>\\d\\d)(?::?(?<second>\\d\\d(?:[.,]\\d+)?))?)?"
                + " *(?<half>[AP]M)?)? *(?:Z|UTC|GMT)?(?<offset>[-+]\\d\\d(?::?\\d\\d)?)?");

    /** A month, day, hour, minute, second or millisecond as one number. */
    static final Pattern PACKED =
        Pattern.compile(
            "(?<year>(?:18|19|20|21)\\d\\d)(?<month>0[1-9]|1[0-2])(?:(?<day>0[1-9]|[12]\\d|3[01])"
                + "(?:(?<fraction>\\.\\d+)|(?<hour>[01]\\d|2[0-4])"
                + "(?:(?<minute>[0-5]\\d)(?:(?<second>[0-5]\\d)(?<milli>\\d{3})?)?)?)?)?");

    /** As in 3 Apr 2020, 03-APR-2020 and April 3, 2020, with any time of day after it. */
    static final Pattern NAMED =
        Pattern.compile(
            "(?i)(?:(?<day>\\d\\d?)\\.?[- /]?)?(?<month>[a-z]{3,9})\\.?(?: (?<later>\\d\\d?),?(?= ))?[- /]?"
                + "(?<year>\\d{4})(?<rest>[ T].*)?");

    /** What a spreadsheet leaves of one when it shows six digits. */
    static final Pattern ROUNDED = Pattern.compile("[12][.,](?:[89]|[01])\\d{1,4}E\\+1[13]");
  }

  private final Column column;
  private final Matcher date = Forms.DATE.matcher("");
  private DateOrder order = DateOrder.NONE;

  private Timestamps(Column column) {
    this.column = column;
  }

  /**
   * Whether a cell starts with digits, a mark, digits and the same mark, or is a year and month, or
   * names its month.
   */
  static boolean looksLikeDate(String cell) {
    return startsWithDate(withMonthNumber(cell));
  }

  /** A date with the English name of its month in ISO's form, and any other cell as it is. */
  private static String withMonthNumber(String cell) {
    boolean possible =
        cell.length() >= 8
            && (Character.isLetter(cell.charAt(2)) || Character.isLetter(cell.charAt(4)));
    if (!possible) {
      return cell;
    }
    Matcher named = Forms.NAMED.matcher(cell);
    if (named.matches() && (named.group("day") == null) != (named.group("later") == null)) {
      for (Month month : Month.values()) {
        if (month.name().startsWith(named.group("month").toUpperCase(Locale.ROOT))) {
          String day = group(named, "day", "") + group(named, "later", "");
          return named.group("year")
              + "-"
              + month.getValue()
              + "-"
              + day
              + group(named, "rest", "");
        }
      }
    }
    return cell;
  }

  private static boolean startsWithDate(String cell) {
    int first = 0;
    while (first < cell.length() && Character.isDigit(cell.charAt(first))) {
      first++;
    }
    if (first == 0 || first + 1 >= cell.length() || !Character.isDigit(cell.charAt(first + 1))) {
      return false;
    }
    char mark = cell.charAt(first);
    int second = cell.indexOf(mark, first + 1);
    return ("-/.".indexOf(mark) >= 0 && first <= 4 && second > 0 && second <= first + 3)
        || (mark == '-' && first == 4 && cell.length() == 7)
        || ("T _".indexOf(mark) >= 0 && first == 8)
        || (mark == ':' && first == 10);
  }

  /** Whether any cell has the marks of a date. */
  public static boolean areSpelledOut(Column column) {
    return IntStream.range(0, column.size()).anyMatch(row -> looksLikeDate(column.text(row)));
  }

  /** Whether most cells are numbers that spell a time, as 2020040314 does. */
  public static boolean arePacked(Column column) {
    int lead = 0;
    for (int row = 0; row < column.size() && lead + column.size() - row > 0; row++) {
      String cell = column.text(row);
      if (!column.isMissing(row) && !cell.matches("-.*|9+")) {
        boolean packed =
            Forms.PACKED.matcher(digits(cell)).matches() || Forms.ROUNDED.matcher(cell).matches();
        lead += packed ? 1 : -1;
      }
    }
    return lead > 0;
  }

  /** The order that the first date such as 25/12/2020 shows for those such as 03/04/2020. */
  public static DateOrder order(Column column) {
    var times = new Timestamps(column);
    DateOrder order = DateOrder.NONE;
    for (int row = 0; row < column.size() && !order.isSettled(); row++) {
      String cell = column.text(row);
      boolean yearLast =
          cell.length() > 2
              && !(Character.isDigit(cell.charAt(1)) && Character.isDigit(cell.charAt(2)));
      if (yearLast
          && times.date.reset(cell.toUpperCase(Locale.ROOT)).matches()
          && times.date.group("c") != null) {
        order = times.shownOrder();
      }
    }
    return order;
  }

  /**
   * The days, with NaN for each missing one.
   *
   * @param isFill tells the numbers that stand for no date
   */
  public static double[] days(Column column, DateOrder order, DoublePredicate isFill) {
    var times = new Timestamps(column);
    times.order = order;
    var days = new double[column.size()];
    for (int row = 0; row < days.length; row++) {
      try {
        boolean missing = column.isMissing(row) || isFill.test(Numbers.parse(column.text(row)));
        days[row] = missing ? Double.NaN : times.days(row);
      } catch (DateTimeException _) {
        throw column.refusal(row, "there is no such date or time");
      }
    }
    return days;
  }

  /** A number of a timestamp's size in plain digits, though it was written as a float. */
  private static String digits(String cell) {
    String plain = Spelling.plain(cell, cell.contains(".") ? '.' : ',');
    double value = Numbers.parse(plain);
    return value > 1e5 && value < 1e17 && plain.matches("[\\d.]{1,40}([eE]\\+?\\d\\d?)?")
        ? new BigDecimal(plain).stripTrailingZeros().toPlainString()
        : "";
  }

  private DateOrder shownOrder() {
    return whole("a") > 12
        ? DateOrder.DAY_FIRST
        : whole("b") > 12 ? DateOrder.MONTH_FIRST : DateOrder.OPEN;
  }

  private double days(int row) {
    String cell = withMonthNumber(column.text(row));
    Matcher packed = Forms.PACKED.matcher(looksLikeDate(cell) ? "" : digits(cell));
    double fraction = 0;
    if (packed.matches()) {
      fraction = Double.parseDouble(group(packed, "fraction", "0"));
      cell =
          (packed.group("year") + packed.group("month") + group(packed, "day", "01"))
              + ("T" + group(packed, "hour", "00") + group(packed, "minute", "00"))
              + (group(packed, "second", "00") + "." + group(packed, "milli", "0"));
    }
    if (!date.reset(cell.toUpperCase(Locale.ROOT)).matches()) {
      String fault =
          Forms.ROUNDED.matcher(cell).matches()
              ? "that looks like a timestamp that a spreadsheet has rounded. "
              : "the column holds dates, and this is none. ";
      throw column.refusal(row, fault + ISO);
    }
    return fraction + matchedDays(row);
  }

  private static String group(Matcher match, String name, String otherwise) {
    return Objects.requireNonNullElse(match.group(name), otherwise);
  }

  private double matchedDays(int row) {
    int hour = whole("hour");
    if (date.group("half") != null) {
      boolean afternoon = date.group("half").equals("PM");
      if (afternoon ? hour == 0 || hour > 23 : hour > 12) {
        throw new DateTimeException(date.group("hour"));
      }
      hour = hour % 12 + (afternoon ? 12 : 0);
    }
    String second = date.group("second");
    double seconds = second == null ? 0 : Double.parseDouble(second.replace(',', '.'));
    // ISO 8601 allows 24:00 for the end of a day, and a sixty-first second.
    boolean endOfDay = hour == 24 && whole("minute") == 0 && seconds == 0;
    if (seconds >= 61) {
      throw new DateTimeException(second);
    }
    seconds += endOfDay ? SECONDS_PER_DAY : LocalTime.of(hour, whole("minute")).toSecondOfDay();
    String offset = date.group("offset");
    seconds -= offset == null ? 0 : ZoneOffset.of(offset).getTotalSeconds();
    return (day(row).toEpochDay() * SECONDS_PER_DAY + seconds) / SECONDS_PER_DAY;
  }

  private LocalDate day(int row) {
    if (date.group("compact") != null) {
      int digits = whole("compact");
      return LocalDate.of(digits / 10_000, digits / 100 % 100, digits % 100);
    }
    String last = date.group("c");
    if (date.group("a").length() == 4 && (last != null || date.group("mark").equals("-"))) {
      return LocalDate.of(whole("a"), whole("b"), last == null ? 1 : whole("c"));
    }
    if (last == null || last.length() < 4) {
      throw column.refusal(row, "that is ambiguous: it has no year of four digits. " + ISO);
    }
    if (shownOrder().isSettled() && shownOrder() != order) {
      String others = order == DateOrder.DAY_FIRST ? "day" : "month";
      throw column.refusal(
          row, "other dates, of the data or the sites, have the " + others + " first. " + ISO);
    }
    if (!order.isSettled() && !date.group("mark").equals(".") && whole("a") != whole("b")) {
      throw column.refusal(row, "that is ambiguous: the day or the month could come first. " + ISO);
    }
    return order == DateOrder.MONTH_FIRST
        ? LocalDate.of(whole("c"), whole("a"), whole("b"))
        : LocalDate.of(whole("c"), whole("b"), whole("a"));
  }

  private int whole(String group) {
    String digits = date.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
