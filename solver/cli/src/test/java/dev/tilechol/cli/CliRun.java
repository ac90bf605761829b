package dev.tilechol.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.StandardOutput;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** One run of the command inside the test's process. */
public record CliRun(int exit, String out, String err) {
  /** Runs the command; each argument is taken as its string. */
  public static CliRun of(Object... args) {
    return withInput("", args);
  }

  public static CliRun withInput(String input, Object... args) {
    return run(input, false, args);
  }

  /** A run whose standard output is a terminal. */
  public static CliRun onTerminal(String input, Object... args) {
    return run(input, true, args);
  }

  private static CliRun run(String input, boolean terminal, Object... args) {
    var out = new ByteArrayOutputStream();
    var err = new StringWriter();
    var in = new ByteArrayInputStream(input.getBytes(UTF_8));
    var console =
        new Console(in, new StandardOutput(out, terminal), new PrintWriter(err), false, 0);
    int exit =
        new Tilechol(console).run(Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
    return new CliRun(exit, out.toString(UTF_8), err.toString());
  }

  /** The values of a successful {@code --json} run, by paths such as "coefficients.0.name". */
  public Map<String, String> fields() {
    assertThat(exit).as(err).isZero();
    var fields = new LinkedHashMap<String, String>();
    try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), out)) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        if (token.isScalarValue()) {
          String pointer = json.streamReadContext().pathAsPointer().toString();
          fields.put(pointer.substring(1).replace('/', '.'), json.getString());
        }
      }
    }
    return fields;
  }

  public String text(String path) {
    assertThat(fields()).containsKey(path);
    return fields().get(path);
  }

  public double number(String path) {
    return Double.parseDouble(text(path));
  }
}
