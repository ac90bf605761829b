package dev.tilechol.lab.experiments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The command line of each point of a scaling experiment.
 *
 * @param tilechol what starts the program
 * @param problem the options that go to {@code factor}
 * @param starter mpirun, srun or the like; null for ranks inside one process
 * @param weak null if all points have the problem as given
 */
public record ScalingJobs(
    LaunchCommand tilechol,
    LaunchCommand problem,
    @Nullable LaunchCommand starter,
    @Nullable WeakScaling weak) {
  private static final String RANKS = "{ranks}";

  /** Keeps the rows for each worker as they are at the first point. */
  public record WeakScaling(JobShape first, int firstRows) {
    long rows(JobShape shape) {
      return Math.round((double) firstRows * shape.workers() / first.workers());
    }
  }

  public LaunchCommand command(JobShape shape) {
    String ranks = String.valueOf(shape.ranks());
    String threads = String.valueOf(shape.threads());
    LaunchCommand factor =
        tilechol.then("factor").then(problemOf(shape)).then("--threads", threads);
    if (starter == null) {
      return factor.then("--ranks", ranks);
    }
    // Open MPI, MPICH and Slurm all take -n.
    LaunchCommand template =
        starter.toString().contains(RANKS) ? starter : starter.then("-n", RANKS);
    return new LaunchCommand(
            template.list().stream()
                .map(word -> word.replace(RANKS, ranks).replace("{threads}", threads))
                .toList())
        .then(factor);
  }

  private LaunchCommand problemOf(JobShape shape) {
    return weak == null ? problem : problem.with("--grid", String.valueOf(weak.rows(shape)));
  }

  /** The experiment in one line, which changes with its options and its input files. */
  public String identity(List<JobShape> shapes) throws IOException {
    var parts = new ArrayList<String>();
    parts.add("tilechol " + ScalingJobs.class.getPackage().getImplementationVersion());
    parts.add("factor " + problem);
    parts.add(starter == null ? "one process" : starter.toString());
    parts.add(weak == null ? "one size" : "weak");
    parts.add(shapes.stream().map(s -> s.ranks() + "x" + s.threads()).toList().toString());
    for (Path input : problem.inputs()) {
      parts.add(Files.size(input) + " bytes of " + Files.getLastModifiedTime(input));
    }
    return String.join("; ", parts);
  }
}
