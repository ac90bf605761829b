package dev.tilechol.cli.machine;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Fields;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.comm.cost.CostFit;
import dev.tilechol.comm.cost.MessageTime;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.lab.network.PairTimes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Ping-pong times and the models that are fitted to them, as a result shows them. */
record MessageSummary(PairTimes pairs) {
  private static final double ROUGH = 0.25;

  void addTo(Result result) {
    result
        .put("latency_seconds", pairs.latencySeconds())
        .put("bytes_per_second", pairs.bytesPerSecond());
    result.row(
        "Latency", Figures.seconds(pairs.latencySeconds()) + " one way, from thread to thread");
    result.row("Bandwidth", rate(pairs.bytesPerSecond()) + " for one pair, at its best size");
    result
        .put("ping_pong.threads", points(pairs.byThreads()))
        .put("ping_pong.ranks", points(pairs.byRanks()));
    addTimes(result);
    List<List<String>> rows = new ArrayList<>();
    addFits(result, "threads", pairs.byThreads(), rows);
    addFits(result, "ranks", pairs.byRanks(), rows);
    result.table(
        List.of("Model", "Latency", "Handshake", "One sender", "Whole host", "Held-out error"),
        rows);
  }

  /** The numbers of a max-rate fit. */
  static Fields fields(CostFit fit) {
    return common(fit)
        .put("core_bytes_per_second", fit.model().coreBytesPerSecond())
        .put("host_bytes_per_second", fit.model().hostBytesPerSecond());
  }

  /** Warns if a model predicts so badly that its numbers should not be trusted. */
  static void warnIfRough(CostFit fit, Console console) {
    if (fit.heldOutError() > ROUGH) {
      console.warn(
          "the cost model misses held-out times by "
              + Figures.percent(fit.heldOutError())
              + " on average. If other jobs share these cores, measure again when they are done.");
    } else if (!Double.isFinite(fit.model().bytesPerSecond(1))) {
      console.warn(
          "large messages took no longer than small ones, so the cost model has no rate. If other jobs share these cores, measure again when they are done.");
    }
  }

  static String rate(double bytesPerSecond) {
    return Double.isFinite(bytesPerSecond)
        ? Formatting.bytes(bytesPerSecond) + "/s"
        : "no limit seen";
  }

  private static Fields common(CostFit fit) {
    return new Fields()
        .put("latency_seconds", fit.model().latencySeconds())
        .put("handshake_seconds", fit.handshakeSeconds())
        .put("held_out_error", fit.heldOutError());
  }

  private static List<Fields> points(List<MessageTime> timings) {
    return timings.stream()
        .map(
            t ->
                new Fields()
                    .put("bytes", t.bytes())
                    .put("pairs", t.senders())
                    .put("seconds", t.seconds()))
        .toList();
  }

  /** One row for each size, and one column for each number of pairs. */
  private void addTimes(Result result) {
    Set<String> header = new LinkedHashSet<>(List.of("One way"));
    Map<Integer, List<String>> rows = new TreeMap<>();
    BiConsumer<String, MessageTime> add =
        (column, timing) -> {
          header.add(column);
          rows.computeIfAbsent(
                  timing.bytes(), bytes -> new ArrayList<>(List.of(Formatting.binaryBytes(bytes))))
              .add(Figures.seconds(timing.seconds()));
        };
    pairs
        .byThreads()
        .forEach(t -> add.accept(t.senders() == 1 ? "1 pair" : t.senders() + " thread pairs", t));
    pairs.byRanks().stream()
        .filter(t -> t.senders() > 1)
        .forEach(t -> add.accept(t.senders() + " rank pairs", t));
    result.table(List.copyOf(header), List.copyOf(rows.values()));
  }

  private static void addFits(
      Result result, String kind, List<MessageTime> timings, List<List<String>> rows) {
    CostFit maxRate = CostFit.maxRate(timings);
    CostFit postal = CostFit.postal(timings);
    result.put("fits." + kind + ".max_rate", fields(maxRate));
    result.put(
        "fits." + kind + ".postal",
        common(postal).put("bytes_per_second", postal.model().coreBytesPerSecond()));
    boolean several = timings.stream().anyMatch(timing -> timing.senders() > 1);
    rows.add(
        row(
            "Max-rate, by " + kind,
            maxRate,
            several ? rate(maxRate.model().hostBytesPerSecond()) : "needs two pairs"));
    rows.add(row("Postal, by " + kind, postal, ""));
  }

  private static List<String> row(String name, CostFit fit, String host) {
    return List.of(
        name,
        Figures.seconds(fit.model().latencySeconds()),
        Figures.seconds(fit.handshakeSeconds()),
        rate(fit.model().coreBytesPerSecond()),
        host,
        Figures.percent(fit.heldOutError()));
  }
}
