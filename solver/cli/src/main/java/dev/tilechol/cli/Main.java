package dev.tilechol.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.StandardOutput;
import dev.tilechol.comm.job.Launch;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;

/** The entry point: sets the process up, runs the command and exits with its status. */
public final class Main {
  private static final String VECTOR_MODULE = "jdk.incubator.vector";

  private Main() {}

  public static void main(String[] args) {
    loadVectorModule();
    setUpProcess();
    var out = new StandardOutput(new FileOutputStream(FileDescriptor.out), outputIsTerminal());
    var err = new PrintWriter(new FileOutputStream(FileDescriptor.err), false, UTF_8);
    boolean terminal = Boolean.getBoolean("tilechol.terminal");
    var console = new Console(System.in, out, err, terminal, processRank());
    System.exit(new Tilechol(console).run(args));
  }

  static void setUpProcess() {
    Locale.setDefault(Locale.ROOT);
    // These converters would load their modules at each start.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
  }

  /** The JDK's own test also asks standard input, and loads a line editor. */
  private static boolean outputIsTerminal() {
    try {
      String device = Path.of("/dev/stdout").toRealPath().toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException _) {
      return false; // A pipe has no path.
    }
  }

  private static int processRank() {
    try {
      return Launch.current().rank();
    } catch (IllegalArgumentException _) {
      return 0; // The solver reads the same variables, and this process then reports them.
    }
  }

  /**
   * Adds the Vector API to a running JVM. The public way, {@code --add-modules}, prints a warning
   * at each start. The jar's manifest exports this internal class.
   */
  private static void loadVectorModule() {
    if (ModuleLayer.boot().findModule(VECTOR_MODULE).isPresent()) {
      return;
    }
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, VECTOR_MODULE);
    } catch (ReflectiveOperationException _) {
      // The kernels find the module missing, fall back to scalar code and say so.
    }
  }
}
