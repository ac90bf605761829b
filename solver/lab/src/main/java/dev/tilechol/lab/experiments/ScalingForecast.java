package dev.tilechol.lab.experiments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Continues a measured curve by replaying a trace on more workers.
 *
 * @param memory the heap of each launch, if one was given
 */
public record ScalingForecast(
    CommandRunner runner,
    ScalingJobs jobs,
    Optional<String> memory,
    int hostCores,
    Consumer<String> warnings) {
  private static final String PREDICTION = "/predicted_seconds";

  /**
   * The simulated points. A failure costs only these, not the measurements.
   *
   * @param folder where the trace is kept meanwhile
   */
  public List<ScalingPoint> beyond(List<ScalingPoint> measured, int doublings, Path folder) {
    var points = new ArrayList<ScalingPoint>();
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
      warnings.accept("the simulated curve is cut short: " + e.getMessage());
    }
    return points;
  }

  private void replay(
      List<ScalingPoint> measured, int doublings, String trace, List<ScalingPoint> points)
      throws IOException {
    ScalingPoint source = source(measured);
    // Tracing takes time, so no timed launch does it. Scaling by the median removes that time, and
    // the luck of a single launch.
    LaunchResult traced =
        launch(jobs.command(source.shape()).then("--trace", trace), TimedLaunch.TIME);
    double correction = source.seconds().value() / traced.number(TimedLaunch.TIME);
    JobShape shape = measured.getLast().shape();
    for (int i = 0; i < doublings; i++) {
      shape =
          shape.ranks() > 1
              ? new JobShape(2 * shape.ranks(), shape.threads())
              : new JobShape(1, 2 * shape.threads());
      LaunchCommand replay =
          jobs.tilechol()
              .then("replay", trace, "--ranks", String.valueOf(shape.ranks()))
              .then("--threads", String.valueOf(shape.threads()));
      Optional<String> profile = jobs.problem().value("--profile");
      LaunchResult result =
          launch(profile.isEmpty() ? replay : replay.then("--profile", profile.get()), PREDICTION);
      points.add(
          measured.getFirst().simulated(shape, result, correction * result.number(PREDICTION)));
    }
  }

  private LaunchResult launch(LaunchCommand command, String time) throws IOException {
    return LaunchResult.of(runner, command.completed(memory).list(), time, warnings);
  }

  /** The largest point whose workers each had a core, since waiting for one lengthens tasks. */
  private ScalingPoint source(List<ScalingPoint> measured) {
    return measured.reversed().stream()
        .filter(p -> jobs.starter() != null || p.shape().workers() <= hostCores)
        .findFirst()
        .orElse(measured.getFirst());
  }
}
