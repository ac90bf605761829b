package dev.tilechol.comm.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Other programs that some tests need. */
public final class Programs {
  private Programs() {}

  public static boolean isInstalled(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
  }

  /** Skips the test, and leaves the reason where "./build verify" prints it. */
  public static void leaveOut(String name, String reason) throws IOException {
    note(name, reason);
    abort(reason);
  }

  public static void note(String name, String reason) throws IOException {
    Path folder = Files.createDirectories(Path.of("target", "left-out"));
    Files.writeString(folder.resolve(name), "Left out: " + reason + "\n");
  }

  /** Returns the output of a program that must succeed. */
  public static String run(ProcessBuilder program) throws IOException, InterruptedException {
    Process process = program.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
