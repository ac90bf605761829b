package dev.tilechol.inputs.table;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a column of dates, with or without times of day, as days since 1970 began in UTC. */
final class Timestamps {
  private static final double SECONDS_PER_DAY = 86_400;
  private static final String ISO = "Write dates as 2020-04-03 or 2020-04-03T14:30:00Z.";

  /** Compiled only when a column of dates is read. */
  private static final class Forms {
    static final Pattern DATE =
        Pattern.compile(
            "(?:(?<a>\\d{4}|\\d\\d?)(?<mark>[-/.])(?<b>\\d\\d?)(?:\\k<mark>(?<c>\\d{4}|\\d\\d?))?"
                + "|(?<compact>\\d{8}))"
                + "(?:(?:T| +)(?<hour>\\d\\d?)(?::?(?<minute>\\d\\d)(?::?(?<second>\\d\\d(?:[.,]\\d+)?))?)?"
                + " *(?<half>[AP]M)?)? *(?:Z|UTC|GMT)?(?<offset>[-+]\\d\\d(?::?\\d\\d)?)?");
    static final Pattern COMPACT =
        Pattern.compile("(18|19|20|21)\\d\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])(T.*)?");
  }

  private final Column column;
  private final Matcher date = Forms.DATE.matcher("");
  private boolean dayFirst;
  private boolean monthFirst;

  private Timestamps(Column column) {
    this.column = column;
  }

  /**
   * Whether a cell starts with digits, a mark, digits and the same mark, or is a year and month.
   */
  static boolean looksLikeDate(String cell) {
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
        || (mark == 'T' && first == 8);
  }

  /** Whether any cell looks like a date, or all are eight digits that spell one. */
  static boolean holdsDates(Column column, int size) {
    boolean compact = true;
    boolean any = false;
    for (int row = 0; row < size; row++) {
      String cell = column.text(row);
      if (looksLikeDate(cell)) {
        return true;
      }
      if (compact && !Spelling.isMissing(cell)) {
        any = true;
        compact = cell.length() == 8 && Forms.COMPACT.matcher(cell).matches();
      }
    }
    return any && compact;
  }

  static double[] days(Column column, int size) {
    var times = new Timestamps(column);
    for (int row = 0; row < size; row++) {
      times.noteOrder(column.text(row));
    }
    var days = new double[size];
    for (int row = 0; row < size; row++) {
      try {
        days[row] = Spelling.isMissing(column.text(row)) ? Double.NaN : times.days(row);
      } catch (DateTimeException _) {
        throw column.refusal(row, "there is no such date or time");
      }
    }
    return days;
  }

  /** A date such as 25/12/2020 settles the order for those such as 03/04/2020. */
  private void noteOrder(String cell) {
    boolean yearLast =
        cell.length() > 2
            && !(Character.isDigit(cell.charAt(1)) && Character.isDigit(cell.charAt(2)));
    if (yearLast
        && date.reset(cell.toUpperCase(Locale.ROOT)).matches()
        && date.group("a") != null) {
      dayFirst |= whole("a") > 12;
      monthFirst |= whole("b") > 12;
    }
  }

  private double days(int row) {
    if (!date.reset(column.text(row).toUpperCase(Locale.ROOT)).matches()) {
      throw column.refusal(row, "the column holds dates, and this is none. " + ISO);
    }
    int hour = whole("hour");
    if (date.group("half") != null) {
      hour = hour % 12 + (date.group("half").equals("PM") ? 12 : 0);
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
    boolean dotted = date.group("mark").equals(".") && !monthFirst;
    if (dayFirst == monthFirst && !dotted && whole("a") != whole("b")) {
      throw column.refusal(row, "that is ambiguous: the day or the month could come first. " + ISO);
    }
    return monthFirst
        ? LocalDate.of(whole("c"), whole("a"), whole("b"))
        : LocalDate.of(whole("c"), whole("b"), whole("a"));
  }

  private int whole(String group) {
    String digits = date.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
