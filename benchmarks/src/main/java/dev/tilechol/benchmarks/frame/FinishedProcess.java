package dev.tilechol.benchmarks.frame;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * One finished process: its wall time from start to exit, its peak resident memory and its output.
 */
public record FinishedProcess(double seconds, long peakResidentBytes, String output) {
  /** Runs a command under GNU time, and fails if it does. */
  public static FinishedProcess of(List<String> command) throws IOException, InterruptedException {
    Path usage = Files.createTempFile("tilechol-usage", ".txt");
    try {
      List<String> timed = new ArrayList<>(List.of("time", "-f", "%M", "-o", usage.toString()));
      timed.addAll(command);
      var builder = new ProcessBuilder(timed).redirectError(ProcessBuilder.Redirect.INHERIT);
      long start = System.nanoTime();
      Process process = builder.start();
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      int status = process.waitFor();
      double seconds = (System.nanoTime() - start) / 1e9;
      if (status != 0) {
        throw new IOException(String.join(" ", command) + " ended with status " + status);
      }
      return new FinishedProcess(
          seconds, 1024 * Long.parseLong(Files.readString(usage).strip()), output);
    } finally {
      Files.delete(usage);
    }
  }

  /** The JSON values at a path such as "analysis.phases.*.cause", where * is any index. */
  public List<String> texts(String path) {
    String pointer = "/" + path.replace(".", "/").replace("*", "[0-9]+");
    List<String> values = new ArrayList<>();
    try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), output)) {
      while (parser.nextToken() != null) {
        if (parser.currentToken().isScalarValue()
            && parser.streamReadContext().pathAsPointer().toString().matches(pointer)) {
          values.add(parser.getString());
        }
      }
    }
    return values;
  }

  /** The JSON number at a path such as "seconds.factor". */
  public double number(String path) {
    return Double.parseDouble(texts(path).getFirst());
  }
}
