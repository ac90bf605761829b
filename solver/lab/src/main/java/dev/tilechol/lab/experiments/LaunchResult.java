package dev.tilechol.lab.experiments;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** The JSON object that one launch printed. */
public final class LaunchResult {
  private static final int BAD_INPUT = 2;
  private static final int LINES_QUOTED = 20;
  private static final String ERROR = "error: ";
  private static final String WARNING = "warning: ";

  private final String json;
  private final JsonNode values;

  /** Text that is not one whole object gives a result with no values. */
  LaunchResult(String json) {
    this.json = json;
    this.values = parse(json);
  }

  private static JsonNode parse(String json) {
    try {
      return JsonMapper.shared().readTree(json);
    } catch (JacksonException _) {
      return MissingNode.getInstance();
    }
  }

  /**
   * Runs a command and passes its warnings on.
   *
   * @param time the pointer to a time that the result must hold
   * @throws LaunchFailedException if the command fails, or prints no such time
   */
  static LaunchResult of(
      CommandRunner runner, List<String> command, String time, Consumer<String> warnings)
      throws IOException {
    CommandRunner.Outcome outcome = runner.launch(command);
    String launch = "`" + String.join(" ", command) + "`";
    if (outcome.exitCode() != 0) {
      throw new LaunchFailedException(
          outcome.exitCode(),
          launch + " ended with exit code " + outcome.exitCode() + reason(outcome));
    }
    after(WARNING, outcome.err()).forEach(warnings);
    // A launcher may print lines of its own around the result.
    List<String> objects = outcome.out().lines().filter(line -> line.startsWith("{")).toList();
    if (objects.size() > 1) {
      throw new LaunchFailedException(
          BAD_INPUT, launch + " ran as " + objects.size() + " separate copies, not as one job");
    }
    var result = new LaunchResult(String.join("", objects));
    if (!result.hasTime(time)) {
      throw new LaunchFailedException(
          BAD_INPUT, launch + " reported no factorization, so there is nothing to time");
    }
    return result;
  }

  private static String reason(CommandRunner.Outcome outcome) {
    List<String> errors = after(ERROR, outcome.err());
    // A fault in tilechol comes with a stack trace, and a launcher's own errors have no prefix.
    if (!errors.isEmpty() && outcome.exitCode() != 1) {
      return ": " + errors.getFirst();
    }
    String said = outcome.err().isBlank() ? outcome.out() : outcome.err();
    return said.isBlank()
        ? " and no message"
        : ":\n" + String.join("\n", said.strip().lines().limit(LINES_QUOTED).toList());
  }

  private static List<String> after(String prefix, String text) {
    return text.lines()
        .filter(line -> line.startsWith(prefix))
        .map(line -> line.substring(prefix.length()))
        .toList();
  }

  String json() {
    return json;
  }

  boolean hasTime(String pointer) {
    return number(pointer) > 0;
  }

  /** The value at a JSON pointer such as "/run/transport", or empty. */
  public String text(String pointer) {
    return values.at(pointer).stringValue("");
  }

  /** The number at a JSON pointer, or NaN. */
  public double number(String pointer) {
    return values.at(pointer).doubleValue(Double.NaN);
  }

  /** The shape that the launch says it had. */
  public JobShape shape() {
    return new JobShape((int) number("/run/ranks"), (int) number("/run/threads"));
  }

  /** Whether all its ranks were inside one process. */
  public boolean wasOneProcess() {
    return text("/run/transport").equals("loopback");
  }

  /** The cause that bounded these runs for the longest time in all. */
  static String bottleneck(List<LaunchResult> results) {
    Map<String, Double> seconds = new TreeMap<>();
    for (LaunchResult result : results) {
      for (JsonNode phase : result.values.at("/analysis/phases")) {
        double length = phase.path("end").doubleValue(0) - phase.path("start").doubleValue(0);
        seconds.merge(phase.path("cause").stringValue(""), length, Double::sum);
      }
    }
    return seconds.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse("");
  }
}
