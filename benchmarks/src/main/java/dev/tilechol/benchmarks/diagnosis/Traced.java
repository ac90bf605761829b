package dev.tilechol.benchmarks.diagnosis;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.trace.TraceReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A real run: what it printed, and its trace. */
record Traced(FinishedProcess launch, RecordedRun run) {
  static Traced of(Bench bench, String arguments) throws IOException, InterruptedException {
    Path file = Files.createTempFile("tilechol-trace", ".json");
    try {
      FinishedProcess launch =
          FinishedProcess.of(bench.tilechol(arguments + " --trace FILE", file));
      try (InputStream in = Files.newInputStream(file)) {
        return new Traced(launch, TraceReader.read(in));
      }
    } finally {
      Files.delete(file);
    }
  }
}
