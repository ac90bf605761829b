package dev.tilechol.cli.experiments;

import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.frame.Values;
import dev.tilechol.lab.experiments.JobShape;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that choose the points of a scaling experiment. */
final class ScaleOptions {
  private static final int MOST = 1 << 20;

  @Option(
      names = "--threads",
      paramLabel = "LIST",
      description =
          "Workers in each rank, such as 1,2,4. Default: 1 with --ranks, else doubling up to the"
              + " cores.")
  private @Nullable String threads;

  @Option(names = "--ranks", paramLabel = "LIST", description = "Ranks, such as 1,2. Default: 1.")
  private @Nullable String ranks;

  @Option(
      names = "--cores",
      paramLabel = "C",
      description = "Keep ranks times threads at C, and try each split, or those of --ranks.")
  private @Nullable Integer cores;

  @Option(
      names = "--weak",
      description = "Grow --grid in step with the workers, from the first point's.")
  private boolean weak;

  boolean isWeak() {
    return weak;
  }

  String kind() {
    if (cores != null) {
      return "split";
    }
    return weak ? "weak" : "strong";
  }

  /** The points, from the fewest workers up. */
  List<JobShape> shapes(int hostCores) {
    if (cores != null) {
      return splits(cores);
    }
    List<Integer> rankCounts = ranks == null ? List.of(1) : counts("--ranks", ranks);
    List<Integer> usual = ranks == null ? doublings(hostCores) : List.of(1);
    List<Integer> threadCounts = threads == null ? usual : counts("--threads", threads);
    return rankCounts.stream()
        .flatMap(p -> threadCounts.stream().map(t -> new JobShape(p, t)))
        .sorted(Comparator.comparingLong(JobShape::workers).thenComparingInt(JobShape::ranks))
        .toList();
  }

  private List<JobShape> splits(int total) {
    if (threads != null || weak) {
      throw new UsageException(
          "--cores fixes the number of workers, so it goes with neither --threads nor --weak.");
    }
    if (total < 1 || total > MOST) {
      throw new UsageException("--cores must be from 1 to " + Formatting.count(MOST) + ".");
    }
    List<Integer> rankCounts =
        ranks == null
            ? IntStream.rangeClosed(1, total).filter(p -> total % p == 0).boxed().toList()
            : counts("--ranks", ranks);
    if (rankCounts.stream().anyMatch(p -> total % p != 0)) {
      throw new UsageException("each of --ranks must divide --cores " + total + ".");
    }
    return rankCounts.stream().map(p -> new JobShape(p, total / p)).toList();
  }

  private static List<Integer> doublings(int last) {
    return Stream.concat(Stream.iterate(1, t -> t < last, t -> 2 * t), Stream.of(last)).toList();
  }

  private static List<Integer> counts(String option, String text) {
    return Stream.of(text.split(",", -1))
        .map(item -> count(option, item, MOST))
        .distinct()
        .sorted()
        .toList();
  }

  static int count(String option, String text, int most) {
    String problem = "must be at least 1";
    try {
      long count = Values.whole(text, most);
      if (count >= 1) {
        return (int) count;
      }
    } catch (TypeConversionException e) {
      problem = String.valueOf(e.getMessage());
    }
    throw new UsageException(option + " " + problem + ", not \"" + text + "\".");
  }
}
