package dev.tilechol.lab.experiments;

import dev.tilechol.inputs.api.BadInputException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A command line that is handed on to other processes. */
public record LaunchCommand(List<String> list) {
  private static final String QUOTED = "'([^']*)'|\"([^\"]*)\"";

  /** Splits an option's value at the spaces outside quotes. Nothing is expanded. */
  public static LaunchCommand split(String option, String text) {
    if (Pattern.compile("['\"]").matcher(text.replaceAll(QUOTED, "")).find()) {
      throw BadInputException.of(option + " has a quote that is never closed.");
    }
    List<String> words =
        Pattern.compile("(?:" + QUOTED + "|[^\\s'\"]+)+")
            .matcher(text)
            .results()
            .map(word -> word.group().replaceAll(QUOTED, "$1$2"))
            .toList();
    if (words.isEmpty()) {
      throw BadInputException.of(option + " needs a command, and is empty.");
    }
    return new LaunchCommand(words);
  }

  /** What starts tilechol as this process was started: the script, or else java and its flags. */
  public static LaunchCommand tilechol(String mainClass) {
    String script = System.getProperty("tilechol.launcher");
    if (script != null) {
      return new LaunchCommand(List.of(script));
    }
    String path = System.getProperty("java.class.path", "");
    LaunchCommand java =
        new LaunchCommand(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()))
            .then(new LaunchCommand(ManagementFactory.getRuntimeMXBean().getInputArguments()));
    return path.matches("[^:]*\\.jar")
        ? java.then("-jar", path)
        : java.then("-cp", path, mainClass);
  }

  public LaunchCommand then(String... more) {
    return then(new LaunchCommand(List.of(more)));
  }

  public LaunchCommand then(LaunchCommand more) {
    return new LaunchCommand(Stream.concat(list.stream(), more.list.stream()).toList());
  }

  public boolean has(String option) {
    return indexOf(option) >= 0;
  }

  /** The option's value, whether a space or "=" comes before it. */
  public Optional<String> value(String option) {
    int at = indexOf(option);
    if (at < 0) {
      return Optional.empty();
    }
    return list.get(at).equals(option)
        ? list.stream().skip(at + 1L).findFirst()
        : Optional.of(list.get(at).substring(option.length() + 1));
  }

  /** These words with another value for an option that has one. */
  LaunchCommand with(String option, String value) {
    var words = new ArrayList<>(list);
    int at = indexOf(option);
    if (list.get(at).equals(option)) {
      words.set(at + 1, value);
    } else {
      words.set(at, option + "=" + value);
    }
    return new LaunchCommand(words);
  }

  /** This command with the general options that a launch needs, where it does not give them. */
  public LaunchCommand completed(Optional<String> memory) {
    LaunchCommand words = has("--json") ? this : then("--json");
    words = has("--quiet") ? words : words.then("--quiet");
    return memory.isEmpty() || has("--memory") ? words : words.then("--memory", memory.get());
  }

  /** The files that the command reads. Each launch reads them anew, so none may be a stream. */
  public List<Path> inputs() {
    var paths = new ArrayList<Path>();
    for (String option : List.of("--data", "--matrix", "--model", "--rhs", "--at", "--profile")) {
      String name = value(option).orElse("");
      Path path = Path.of(name);
      if (name.equals("-") || name.equals("/dev/stdin") || path.startsWith("/dev/fd")) {
        throw BadInputException.of(option + " must name a file, since every launch reads it.");
      }
      if (Files.isRegularFile(path)) {
        paths.add(path);
      }
    }
    return paths;
  }

  /** Refuses these options, as in "--dry-run cannot be timed". */
  public void refuse(String why, String... options) {
    for (String option : options) {
      if (has(option)) {
        throw BadInputException.of(option + " " + why + ". Leave it out.");
      }
    }
  }

  private int indexOf(String option) {
    return IntStream.range(0, list.size())
        .filter(i -> list.get(i).equals(option) || list.get(i).startsWith(option + "="))
        .findFirst()
        .orElse(-1);
  }

  @Override
  public String toString() {
    return String.join(" ", list);
  }
}
