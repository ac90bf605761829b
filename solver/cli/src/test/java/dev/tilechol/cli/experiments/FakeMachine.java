package dev.tilechol.cli.experiments;

import dev.tilechol.cli.CliRun;
import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Failure;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.RowNames;
import dev.tilechol.cli.frame.StandardOutput;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.lab.experiments.CommandRunner;
import dev.tilechol.lab.experiments.LaunchCommand;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine;

/** Answers as tilechol would where n² flops scale perfectly to two workers and no further. */
public final class FakeMachine implements CommandRunner {
  final List<LaunchCommand> launched = new ArrayList<>();
  Function<LaunchCommand, Outcome> behaviour = FakeMachine::answer;

  @Override
  public Outcome launch(List<String> command) {
    launched.add(new LaunchCommand(command));
    return behaviour.apply(launched.getLast());
  }

  static Outcome answer(LaunchCommand words) {
    int ranks = count(words, "--ranks", count(words, "-n", 1));
    int threads = count(words, "--threads", 1);
    int n = count(words, "--grid", 100);
    double seconds = 8e-4 * n * n / Math.min(2, ranks * threads);
    String json =
        """
        {"n":%d,"seconds":{"factor":%s},"predicted_seconds":%s,"run":{"ranks":%d,"threads":%d,\
        "flops":%d,"transport":"loopback"},"analysis":{"phases":[\
        {"start":0,"end":2,"cause":"%s"},{"start":2,"end":5,"cause":"compute"},\
        {"start":5,"end":7,"cause":"%7$s"}]},"factorization":"%8$s"}"""
            .formatted(
                n,
                words.has("--trace") ? 2 * seconds : seconds,
                32.0 / (ranks * threads),
                ranks,
                threads,
                n * n,
                ranks > 1 ? "communication" : "compute",
                n < 8000 ? "flat" : "nested");
    return new Outcome(0, "a launcher's banner\n" + json + "\n", "");
  }

  private static int count(LaunchCommand words, String option, int otherwise) {
    return words.value(option).map(Integer::parseInt).orElse(otherwise);
  }

  public CliRun scale(String... args) throws IOException {
    return run(new ScaleCommand(this), args);
  }

  public CliRun compare(String... args) throws IOException {
    return run(new CompareCommand(this), args);
  }

  /** The JSON is the output, and the summary follows the messages. */
  private static CliRun run(Subcommand command, String... args) throws IOException {
    var err = new StringWriter();
    new CommandLine(command).parseArgs(args);
    try {
      Result result =
          command.run(
              new Console(
                  InputStream.nullInputStream(),
                  new StandardOutput(OutputStream.nullOutputStream(), false),
                  new PrintWriter(err),
                  false,
                  0));
      return new CliRun(0, result.toJson(), err + result.toText());
    } catch (RuntimeException e) {
      Failure failure = Failure.of(e, RowNames.ofGrid());
      return new CliRun(failure.exitCode(), "", failure.message());
    }
  }
}
