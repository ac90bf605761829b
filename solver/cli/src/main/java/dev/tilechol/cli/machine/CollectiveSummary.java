package dev.tilechol.cli.machine;

import dev.tilechol.cli.frame.Fields;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Values;
import dev.tilechol.comm.endpoint.Reduction.Route;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.lab.network.Crossover;
import dev.tilechol.lab.network.NetworkMeasurements;
import dev.tilechol.lab.network.NetworkMeasurements.LateSum;
import java.util.ArrayList;
import java.util.List;

/** The times of collectives, as a result shows them. */
record CollectiveSummary(NetworkMeasurements measured) {
  void addTo(Result result) {
    int crossover = measured.allToAll().improve(0);
    result.put("all_to_all.crossover_bytes", crossover);
    result.row(
        "All-to-all",
        crossover == 0
            ? "Bruck's algorithm was not shown to beat direct exchange"
            : "Bruck's algorithm wins for blocks of up to " + Formatting.binaryBytes(crossover));
    add(result, "all_to_all", List.of("All-to-all block", "Bruck", "Direct"), measured.allToAll());
    result.put("neighbourhood.setup_seconds", measured.planSeconds());
    result.row(
        "Neighbourhood",
        Figures.seconds(measured.planSeconds()) + " to set up an exchange with 8 neighbours");
    add(
        result,
        "neighbourhood",
        List.of("Neighbour block", "By rows and columns", "Direct"),
        measured.neighbours());
    result.put("late_rank", measured.lateSums().stream().map(CollectiveSummary::fields).toList());
    result.table(
        List.of(
            "All-reduce",
            "Last rank late by",
            "Then, by the fixed route",
            "By the arrival-aware route"),
        measured.lateSums().stream().map(CollectiveSummary::row).toList());
  }

  private static void add(Result result, String key, List<String> header, Crossover times) {
    List<Fields> points = new ArrayList<>();
    List<List<String>> rows = new ArrayList<>();
    for (int i = 0; i < times.sizes().size(); i++) {
      int bytes = times.sizes().get(i);
      double combined = times.small().get(i).median();
      double direct = times.large().get(i).median();
      points.add(
          new Fields()
              .put("block_bytes", bytes)
              .put("combined_seconds", combined)
              .put("direct_seconds", direct));
      rows.add(
          List.of(
              Formatting.binaryBytes(bytes), Figures.seconds(combined), Figures.seconds(direct)));
    }
    result.put(key + ".times", points);
    result.table(header, rows);
  }

  private static Fields fields(LateSum sum) {
    return new Fields()
        .put("bytes", sum.bytes())
        .put("late_seconds", sum.lateSeconds())
        .put("fixed_route", name(sum.fixed()))
        .put("fixed_seconds", sum.fixedSeconds())
        .put("aware_route", name(sum.aware()))
        .put("aware_seconds", sum.awareSeconds());
  }

  private static List<String> row(LateSum sum) {
    return List.of(
        Formatting.binaryBytes(sum.bytes()),
        Figures.seconds(sum.lateSeconds()),
        Figures.seconds(sum.fixedSeconds()) + ", " + name(sum.fixed()),
        Figures.seconds(sum.awareSeconds()) + ", " + name(sum.aware()));
  }

  private static String name(Route route) {
    return Values.name(route.algorithm())
        + (route.hub() == 0 ? "" : " through rank " + route.hub());
  }
}
