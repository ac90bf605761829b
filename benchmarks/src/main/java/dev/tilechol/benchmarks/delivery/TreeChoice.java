package dev.tilechol.benchmarks.delivery;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.Topic;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.JobOptions;
import dev.tilechol.dag.perturb.Perturbation;
import dev.tilechol.dag.remote.MulticastTree;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.dag.run.TaskRuntime;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.instrumentation.recording.Recording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Trees that are drawn during a run against each fixed one, on emulated links of real ranks. */
public final class TreeChoice {
  private static final int RANKS = 8;
  private static final Rounds ROUNDS = new Rounds(RANKS, 32);
  private static final int REPEATS = 3;
  private static final double ALLOWED_RATIO = 1.1;
  private static final List<MulticastTree> TREES =
      List.of(MulticastTree.STAR, MulticastTree.CHAIN, MulticastTree.BINOMIAL, MulticastTree.AUTO);

  /** Multicasts alone, where the trees differ most. */
  public static final Topic ALONE =
      bench -> {
        for (String link : List.of("latency=4ms", "bandwidth=25MB/s")) {
          List<Double> seconds = medianSeconds(link);
          print(bench, ROUNDS.rounds() + " multicasts on " + RANKS + " ranks, " + link, seconds);
        }
      };

  private TreeChoice() {}

  /** Whole factorizations on one link. */
  public static Topic inFactorization(String link) {
    return bench -> factor(bench, link);
  }

  private static void factor(Bench bench, String link) throws IOException, InterruptedException {
    String command =
        "factor --grid 8192 --tile-size 256 --threads 1 --ranks " + RANKS + " --perturb " + link;
    List<List<String>> commands =
        TREES.stream().map(tree -> bench.tilechol(command + " --multicast " + name(tree))).toList();
    print(
        bench,
        command,
        bench.medians(commands).stream().map(run -> run.number("seconds.factor")).toList());
  }

  /** The trees take turns, so that a drift in the machine's speed does not bias their ratios. */
  private static List<Double> medianSeconds(String link)
      throws InterruptedException, ExecutionException {
    RuntimeOptions options =
        RuntimeOptions.of(1).withPerturbation(Perturbation.parse(List.of(link)));
    double[][] seconds = new double[TREES.size()][REPEATS];
    for (int repeat = 0; repeat < REPEATS; repeat++) {
      for (int tree = 0; tree < TREES.size(); tree++) {
        seconds[tree][repeat] = seconds(options.withMulticast(TREES.get(tree)));
      }
    }
    return Arrays.stream(seconds)
        .map(repeats -> Arrays.stream(repeats).sorted().toArray()[REPEATS / 2])
        .toList();
  }

  private static double seconds(RuntimeOptions options)
      throws InterruptedException, ExecutionException {
    try (Job job = Job.open(JobOptions.loopback(RANKS));
        ExecutorService callers = Executors.newFixedThreadPool(RANKS)) {
      List<Future<Recording>> ranks = new ArrayList<>();
      for (Endpoint endpoint : job.endpoints()) {
        ranks.add(callers.submit(() -> runRounds(endpoint, options)));
      }
      List<Recording> recordings = new ArrayList<>();
      for (Future<Recording> rank : ranks) {
        recordings.add(rank.get());
      }
      return (double) new RecordedRun(recordings, Map.of()).nanos() / 1e9;
    }
  }

  private static Recording runRounds(Endpoint endpoint, RuntimeOptions options)
      throws InterruptedException {
    try (var runtime = new TaskRuntime(endpoint, options)) {
      return runtime.run(ROUNDS, Rounds::run, RecorderOptions.PLAIN).recording();
    }
  }

  private static void print(Bench bench, String what, List<Double> seconds) {
    bench.note(what);
    for (int i = 0; i < TREES.size(); i++) {
      bench.figure("  seconds with " + name(TREES.get(i)), seconds.get(i));
    }
    double best = Collections.min(seconds.subList(0, TREES.size() - 1));
    bench.atMost("  auto over the best fixed tree", seconds.getLast() / best, ALLOWED_RATIO);
  }

  private static String name(MulticastTree tree) {
    return tree.name().toLowerCase(Locale.ROOT);
  }
}
