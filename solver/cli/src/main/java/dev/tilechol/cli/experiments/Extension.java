package dev.tilechol.cli.experiments;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.lab.experiments.JobShape;
import dev.tilechol.lab.experiments.LaunchFailedException;
import dev.tilechol.lab.experiments.LaunchResult;
import dev.tilechol.lab.experiments.Point;
import dev.tilechol.lab.experiments.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Continues a measured curve by replaying a trace on more workers. */
record Extension(ExperimentRunner bench, Jobs jobs, Console console) {
  private static final String PREDICTION = "/predicted_seconds";

  /**
   * The simulated points. A failure costs only these, not the measurements.
   *
   * @param folder where the trace is kept meanwhile
   */
  List<Point> beyond(List<Point> measured, int doublings, Path folder) {
    var points = new ArrayList<Point>();
    try {
      Path trace = Files.createTempFile(folder, ".tilechol-", ".json").toAbsolutePath();
      trace.toFile().deleteOnExit();
      try {
        replay(measured, doublings, trace.toString(), points);
      } finally {
        Files.deleteIfExists(trace);
      }
    } catch (LaunchFailedException | IOException e) {
      if (e instanceof LaunchFailedException failed && failed.isInterruption()) {
        throw failed;
      }
      console.warn("the simulated curve is cut short: " + e.getMessage());
    }
    return points;
  }

  private void replay(List<Point> measured, int doublings, String trace, List<Point> points)
      throws IOException {
    Point source = source(measured);
    console.status("Tracing one more launch, to simulate larger machines");
    // Tracing takes time, so no timed launch does it. Scaling by the median removes that time, and
    // the luck of a single launch.
    LaunchResult traced =
        bench.ask(jobs.command(source.shape()).then("--trace", trace), Trial.TIME);
    double correction = source.seconds().value() / traced.number(Trial.TIME);
    JobShape shape = measured.getLast().shape();
    for (int i = 0; i < doublings; i++) {
      shape =
          shape.ranks() > 1
              ? new JobShape(2 * shape.ranks(), shape.threads())
              : new JobShape(1, 2 * shape.threads());
      Arguments replay =
          Arguments.tilechol()
              .then("replay", trace, "--ranks", String.valueOf(shape.ranks()))
              .then("--threads", String.valueOf(shape.threads()));
      Optional<String> profile = jobs.problem().value("--profile");
      LaunchResult answer =
          bench.ask(
              profile.isEmpty() ? replay : replay.then("--profile", profile.get()), PREDICTION);
      points.add(
          measured.getFirst().simulated(shape, answer, correction * answer.number(PREDICTION)));
    }
  }

  /** The largest point whose workers each had a core, since waiting for one lengthens tasks. */
  private Point source(List<Point> measured) {
    return measured.reversed().stream()
        .filter(p -> jobs.starter() != null || p.shape().workers() <= bench.conditions().cores())
        .findFirst()
        .orElse(measured.getFirst());
  }
}
