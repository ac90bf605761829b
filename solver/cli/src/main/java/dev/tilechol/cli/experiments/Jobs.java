package dev.tilechol.cli.experiments;

import dev.tilechol.cli.Main;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.lab.experiments.JobShape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The command line of each point of a scaling experiment.
 *
 * @param problem the options that go to {@code factor}
 * @param starter mpirun, srun or the like; null for ranks inside one process
 * @param weakFrom the point that has the problem as given; null if all do
 */
record Jobs(Arguments problem, @Nullable Arguments starter, @Nullable JobShape weakFrom) {
  private static final String RANKS = "{ranks}";

  Arguments command(JobShape shape) {
    String ranks = String.valueOf(shape.ranks());
    String threads = String.valueOf(shape.threads());
    Arguments factor =
        Arguments.tilechol().then("factor").then(problemOf(shape)).then("--threads", threads);
    if (starter == null) {
      return factor.then("--ranks", ranks);
    }
    // Open MPI, MPICH and Slurm all take -n.
    Arguments template = starter.toString().contains(RANKS) ? starter : starter.then("-n", RANKS);
    return new Arguments(
            template.list().stream()
                .map(word -> word.replace(RANKS, ranks).replace("{threads}", threads))
                .toList())
        .then(factor);
  }

  /** Weak scaling keeps the matrix entries for each worker, n² / workers, the same. */
  private Arguments problemOf(JobShape shape) {
    if (weakFrom == null) {
      return problem;
    }
    String first =
        problem
            .value("--grid")
            .orElseThrow(
                () -> new UsageException("--weak needs --grid N, its first point's size."));
    double growth = Math.sqrt((double) shape.workers() / weakFrom.workers());
    long n = Math.round(ScaleOptions.count("--grid", first, Integer.MAX_VALUE) * growth);
    return problem.with("--grid", String.valueOf(n));
  }

  /** The experiment in one line, which changes with its options and its input files. */
  String identity(List<JobShape> shapes) throws IOException {
    var parts = new ArrayList<String>();
    parts.add("tilechol " + Main.class.getPackage().getImplementationVersion());
    parts.add("factor " + problem);
    parts.add(starter == null ? "one process" : starter.toString());
    parts.add(weakFrom == null ? "one size" : "weak");
    parts.add(shapes.stream().map(s -> s.ranks() + "x" + s.threads()).toList().toString());
    for (Path input : problem.inputs()) {
      parts.add(Files.size(input) + " bytes of " + Files.getLastModifiedTime(input));
    }
    return String.join("; ", parts);
  }
}
