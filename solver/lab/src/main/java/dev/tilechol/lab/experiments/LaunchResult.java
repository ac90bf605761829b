package dev.tilechol.lab.experiments;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** The JSON object that one launch printed. */
public final class LaunchResult {
  private static final int BAD_INPUT = 2;
  private static final int LINES_QUOTED = 20;
  private static final String ERROR = "error: ";
  private static final String WARNING = "warning: ";

  private final String json;
  private final Map<String, String> values = new HashMap<>();

  /** Text that is not one whole object gives an answer with no values. */
  LaunchResult(String json) {
    this.json = json;
    try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), json)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isScalarValue() && token != JsonToken.VALUE_NULL) {
          values.put(parser.streamReadContext().pathAsPointer().toString(), parser.getString());
        }
      }
    } catch (JacksonException _) {
      values.clear();
    }
  }

  /**
   * Runs a command and passes its warnings on.
   *
   * @param time the pointer to a time that the answer must hold
   * @throws LaunchFailedException if the command fails, or prints no such time
   */
  public static LaunchResult of(
      Launcher launcher, List<String> command, String time, Consumer<String> warnings)
      throws IOException {
    Launcher.Outcome outcome = launcher.launch(command);
    String launch = "`" + String.join(" ", command) + "`";
    if (outcome.exitCode() != 0) {
      throw new LaunchFailedException(
          outcome.exitCode(),
          launch + " ended with exit code " + outcome.exitCode() + reason(outcome));
    }
    after(WARNING, outcome.err()).forEach(warnings);
    // A launcher may print lines of its own around the answer.
    List<String> objects = outcome.out().lines().filter(line -> line.startsWith("{")).toList();
    if (objects.size() > 1) {
      throw new LaunchFailedException(
          BAD_INPUT, launch + " ran as " + objects.size() + " separate copies, not as one job");
    }
    var answer = new LaunchResult(String.join("", objects));
    if (!answer.hasTime(time)) {
      throw new LaunchFailedException(
          BAD_INPUT, launch + " reported no factorization, so there is nothing to time");
    }
    return answer;
  }

  private static String reason(Launcher.Outcome outcome) {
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
    return values.getOrDefault(pointer, "");
  }

  /** The number at a JSON pointer, or NaN. */
  public double number(String pointer) {
    try {
      return Double.parseDouble(text(pointer));
    } catch (NumberFormatException _) {
      return Double.NaN;
    }
  }

  /** The cause that bounded these runs for the longest time in all. */
  static String bottleneck(List<LaunchResult> answers) {
    Map<String, Double> seconds = new TreeMap<>();
    for (LaunchResult answer : answers) {
      for (int i = 0; !answer.text(phase(i, "cause")).isEmpty(); i++) {
        double length = answer.number(phase(i, "end")) - answer.number(phase(i, "start"));
        seconds.merge(answer.text(phase(i, "cause")), length, Double::sum);
      }
    }
    return seconds.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse("");
  }

  private static String phase(int index, String key) {
    return "/analysis/phases/" + index + "/" + key;
  }
}
