package dev.tilechol.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.StandardOutput;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;

/**
 * Small runs that the JVM watches to make its start-up cache. Later processes find the classes of
 * these runs linked, and know which methods are not worth profiling.
 *
 * <p>The Vector API stays unloaded, as a JVM keeps neither links nor profiles if it has an
 * incubating module. So the runs use the scalar kernels. Longer runs gain nothing: each method that
 * gets hot here is compiled at every start.
 */
final class Rehearsal {
  private static final List<String> RUNS =
      List.of(
          "loglik --data - --value z --kernel gaussian --variance 1 --range 5 --nugget 0.1",
          "factor --grid 4096 --kernel gaussian --tile-size 64 --ranks 2 --threads 1 --json",
          "factor --grid 1024 --factorization nested --json",
          "factor --grid 2048 --tile-size 1024 --ranks 2 --threads 1 --json");

  /** This links the call into C before it misses the library, which the caller has hidden. */
  private static final String WITHOUT_MPI = "factor --grid 4 --transport mpi";

  private Rehearsal() {}

  static void main() {
    Main.setUpProcess();
    for (String command : RUNS) {
      var errors = new StringWriter();
      if (run(command, errors) != 0) {
        throw new IllegalStateException(command + " failed: " + errors);
      }
    }
    run(WITHOUT_MPI, Writer.nullWriter());
  }

  private static int run(String command, Writer errors) {
    var out = new StandardOutput(OutputStream.nullOutputStream(), false);
    var console =
        new Console(new ByteArrayInputStream(table()), out, new PrintWriter(errors), false, 0);
    return new Tilechol(console).run(command.split(" ", -1));
  }

  private static byte[] table() {
    var text = new StringBuilder("x,y,z\n");
    for (int i = 0; i < 20; i++) {
      text.append(i).append(',').append(i % 3).append(',').append(i % 7 / 4.0).append('\n');
    }
    return text.toString().getBytes(UTF_8);
  }
}
