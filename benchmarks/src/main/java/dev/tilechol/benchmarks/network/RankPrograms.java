package dev.tilechol.benchmarks.network;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.speed.RankSpeed;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.JobOptions;
import dev.tilechol.comm.job.TransportKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What the programs have in common that run as the ranks of a benchmark. */
final class RankPrograms {
  private RankPrograms() {}

  static List<String> java(Class<?> program, String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                program.getName()));
    command.addAll(List.of(arguments));
    return command;
  }

  static List<String> underMpi(int ranks, List<String> command) {
    String mpirun = RankSpeed.MPIRUN.replaceFirst("-np \\d+", "--oversubscribe -np " + ranks);
    return Bench.under(mpirun, command);
  }

  static Job openMpi(boolean sharedWindow) {
    Tuning tuning = Tuning.DEFAULT.withMethods(Tuning.DEFAULT.arrivalAware(), sharedWindow);
    return Job.open(
        new JobOptions(TransportKind.MPI, 1, null, JobOptions.DEFAULT_PEER_TIMEOUT, tuning));
  }

  /** The median of the values that follow so many warm-ups. */
  static double median(double[] values, int warmUps) {
    double[] kept = Arrays.copyOfRange(values, warmUps, values.length);
    Arrays.sort(kept);
    return kept[kept.length / 2];
  }

  static void printJson(Map<String, ?> figures) {
    System.out.println(
        figures.entrySet().stream()
            .map(figure -> "\"%s\": \"%s\"".formatted(figure.getKey(), figure.getValue()))
            .collect(Collectors.joining(", ", "{", "}")));
  }
}
