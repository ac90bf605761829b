package dev.tilechol.cli.machine;

import dev.tilechol.cli.frame.Fields;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Values;
import dev.tilechol.comm.cost.CostFit;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.lab.tuning.CoreTuning;
import dev.tilechol.lab.tuning.NetworkTuning;
import dev.tilechol.lab.tuning.TileSizeTrials;
import dev.tilechol.solver.profile.Hardware;
import java.util.ArrayList;
import java.util.List;

/** What {@code tune} measured and chose, as a result shows it. */
record TuningSummary(CoreTuning cores, NetworkTuning network) {
  void addTo(Result result) {
    result.put("threads", cores.workers());
    result.row("Machine", Hardware.current().text());
    addTiles(result, cores.tiles());
    addSpeedUps(result);
    addNetwork(result, network.tuning(), network.fit());
    var guidelines = new GuidelineSummary(network.after());
    guidelines.addTo(result);
    guidelines.addRepairs(result, new GuidelineSummary(network.before()));
  }

  private static void addTiles(Result result, TileSizeTrials tiles) {
    double scale = tiles.chosen().scale();
    result.put("n", tiles.n()).put("tile_scale", scale);
    result.put(
        "tile_sizes",
        tiles.trials().stream()
            .map(t -> new Fields().put("size", t.tileSize()).put("seconds", t.times().median()))
            .toList());
    result.row(
        "Tile size",
        scale == 1
            ? "the default, since no other was shown to be faster"
            : Formatting.brief(scale) + " times the default");
    result.table(
        List.of(
            "Tile size", "Times the default", "To factor " + Formatting.count(tiles.n(), "point")),
        tiles.trials().stream()
            .map(
                t ->
                    List.of(
                        Formatting.count(t.tileSize()),
                        Formatting.brief(t.scale()),
                        Formatting.seconds(t.times().median())))
            .toList());
  }

  private void addSpeedUps(Result result) {
    List<Fields> curves = new ArrayList<>();
    List<List<String>> rows = new ArrayList<>();
    cores
        .curves()
        .forEach(
            (flops, speedUps) -> {
              int workers = cores.allotted(flops);
              curves.add(
                  new Fields()
                      .put("flops", flops)
                      .put("by_workers", speedUps)
                      .put("workers", workers));
              rows.add(
                  List.of(
                      Formatting.count(flops),
                      Formatting.count(workers),
                      String.join(", ", speedUps.stream().map(Formatting::brief).toList())));
            });
    result.put("speed_ups", curves);
    result.table(
        List.of("Flops in a step", "Workers allotted", "Speed-up on 1, 2, ... workers"), rows);
  }

  private static void addNetwork(Result result, Tuning tuning, CostFit fit) {
    Tuning.Sums sums = tuning.sums();
    result
        .put("cost", MessageSummary.fields(fit))
        .put("max_buffered_bytes", tuning.maxBufferedBytes())
        .put("max_combined_bytes", tuning.maxCombinedBytes())
        .put("sums.short", Values.name(sums.whenShort()))
        .put("sums.max_short_bytes", sums.maxShortBytes())
        .put("sums.long", Values.name(sums.whenLong()));
    result.row(
        "Cost model",
        "latency %s; one sender: %s; whole host: %s"
            .formatted(
                Figures.seconds(fit.model().latencySeconds()),
                MessageSummary.rate(fit.model().coreBytesPerSecond()),
                MessageSummary.rate(fit.model().hostBytesPerSecond())));
    result.row(
        "Packets", "carry messages of up to " + Formatting.binaryBytes(tuning.maxBufferedBytes()));
    result.row(
        "Exchanges",
        tuning.maxCombinedBytes() == 0
            ? "go direct"
            : "combine blocks of up to " + Formatting.binaryBytes(tuning.maxCombinedBytes()));
    result.row(
        "Sums",
        sums.whenShort() == sums.whenLong()
            ? Values.name(sums.whenShort())
            : "%s up to %s, then %s"
                .formatted(
                    Values.name(sums.whenShort()),
                    Formatting.binaryBytes(sums.maxShortBytes()),
                    Values.name(sums.whenLong())));
  }
}
