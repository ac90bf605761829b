package dev.tilechol.dag.perturb;

import dev.tilechol.dag.perturb.PlantedFault.Span;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one specification, such as {@code slow-task=potrf:20@0.5-1}. */
final class PlantedFaultParser {
  private static final String NUMBER = "(?:\\d+\\.?\\d*|\\.\\d+)(?:e[-+]?\\d+)?";
  private static final Pattern QUANTITY = Pattern.compile("([-+]?" + NUMBER + ")\\s*(\\D*)");
  private static final Pattern BITS = Pattern.compile("[KMG]i?b/s");
  private static final Pattern SPAN = Pattern.compile("(" + NUMBER + ")-(" + NUMBER + ")");

  private static final Map<String, Double> NANOS =
      Map.of("ns", 1.0, "us", 1e3, "\u00b5s", 1e3, "\u03bcs", 1e3, "ms", 1e6, "s", 1e9);
  private static final Map<String, Double> BYTES_PER_SECOND =
      Map.of(
          "b/s", 1.0, "kb/s", 1e3, "mb/s", 1e6, "gb/s", 1e9, "kib/s", 0x1p10, "mib/s", 0x1p20,
          "gib/s", 0x1p30);

  private static final double MAX_LATENCY_NANOS = 60e9;
  private static final double MAX_OFFSET_NANOS = 86_400e9;
  private static final double MAX_DRIFT = 1e-3;
  private static final double MAX_FACTOR = 1e6;

  private final String spec;

  private PlantedFaultParser(String spec) {
    this.spec = spec;
  }

  static PlantedFault parse(String spec) {
    return new PlantedFaultParser(spec).effect();
  }

  private PlantedFault effect() {
    String[] parts = spec.strip().toLowerCase(Locale.ROOT).split("@", 2);
    Span span = parts.length == 2 ? span(parts[1]) : Span.WHOLE;
    String[] sides = parts[0].split("=", 2);
    String value = sides.length == 2 ? sides[1] : "";
    if (parts.length == 2 && (sides[0].equals("priorities") || sides[0].equals("clock"))) {
      throw bad("only latency, bandwidth, slow-rank and slow-task take a share after @");
    }
    return switch (sides[0]) {
      case "latency" -> latency(value, span);
      case "bandwidth" -> bandwidth(value, span);
      case "slow-rank" -> slowRank(value, span);
      case "slow-task" -> slowTask(value, span);
      case "priorities" -> priorities(value);
      case "clock" -> clock(value);
      default ->
          throw bad("the kinds are latency, bandwidth, slow-rank, slow-task, priorities and clock");
    };
  }

  private PlantedFault latency(String value, Span span) {
    String form = "a latency is a time from 0s to 60s in ns, us, ms or s, as in latency=5ms";
    return new PlantedFault.Latency(
        Math.round(quantity(value, NANOS, 0, MAX_LATENCY_NANOS, form)), span);
  }

  private PlantedFault bandwidth(String value, Span span) {
    String form =
        "a bandwidth is at least 1B/s, in B/s, kB/s, MB/s or GB/s, as in bandwidth=20MB/s";
    if (BITS.matcher(spec).find()) {
      throw bad("a small b would mean bits; " + form);
    }
    return new PlantedFault.Bandwidth(
        quantity(value, BYTES_PER_SECOND, 1, Double.MAX_VALUE, form), span);
  }

  private PlantedFault slowRank(String value, Span span) {
    String form = "give a rank and a factor from 1 to 1000000, as in slow-rank=1:4";
    String[] fields = fields(value, 2, 2, form);
    return new PlantedFault.SlowRank(rank(fields[0], form), factor(fields[1], form), span);
  }

  private PlantedFault slowTask(String value, Span span) {
    String form = "give a task class and a factor from 1 to 1000000, as in slow-task=potrf:20";
    String[] fields = fields(value, 2, 2, form);
    if (fields[0].isEmpty()) {
      throw bad(form);
    }
    return new PlantedFault.SlowTask(fields[0], factor(fields[1], form), span);
  }

  private PlantedFault priorities(String value) {
    if (!value.equals("off")) {
      throw bad("the only form is priorities=off");
    }
    return new PlantedFault.NoPriorities();
  }

  private PlantedFault clock(String value) {
    String form =
        "give a rank, an offset within a day and a drift within 1000ppm, as in clock=1:250ms:100ppm";
    String[] fields = fields(value, 2, 3, form);
    double offset = quantity(fields[1], NANOS, -MAX_OFFSET_NANOS, MAX_OFFSET_NANOS, form);
    double drift =
        fields.length == 3
            ? quantity(fields[2], Map.of("ppm", 1e-6), -MAX_DRIFT, MAX_DRIFT, form)
            : 0;
    return new PlantedFault.SkewedClock(rank(fields[0], form), Math.round(offset), drift);
  }

  private Span span(String text) {
    Matcher ends = SPAN.matcher(text);
    if (ends.matches()) {
      var span = new Span(Double.parseDouble(ends.group(1)), Double.parseDouble(ends.group(2)));
      if (span.from() < span.to() && span.to() <= 1) {
        return span;
      }
    }
    throw bad("a share is two rising numbers from 0 to 1, as in @0.5-1");
  }

  private String[] fields(String value, int least, int most, String form) {
    String[] fields = value.split(":", -1);
    if (fields.length < least || fields.length > most) {
      throw bad(form);
    }
    return fields;
  }

  private int rank(String text, String form) {
    if (!text.matches("\\d{1,9}")) {
      throw bad(form);
    }
    return Integer.parseInt(text);
  }

  private double factor(String text, String form) {
    return quantity(text, Map.of("", 1.0), 1, MAX_FACTOR, form);
  }

  private double quantity(
      String text, Map<String, Double> units, double least, double most, String form) {
    Matcher parts = QUANTITY.matcher(text);
    Double unit = parts.matches() ? units.get(parts.group(2)) : null;
    if (unit == null) {
      throw bad(form);
    }
    double value = Double.parseDouble(parts.group(1)) * unit;
    if (value < least || value > most) {
      throw bad(form);
    }
    return value;
  }

  private IllegalArgumentException bad(String advice) {
    return new IllegalArgumentException("cannot read \"" + spec + "\": " + advice);
  }
}
