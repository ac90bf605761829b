package dev.tilechol.cli.diagnosis;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.trace.DamagedTraceException;
import dev.tilechol.instrumentation.trace.TraceReader;

/** Reads the trace that a user names. */
final class TraceFiles {
  private TraceFiles() {}

  static RecordedRun read(Source source) {
    try {
      return source.read(TraceReader::read);
    } catch (DamagedTraceException e) {
      throw BadInputException.inFile(
          source.name(), "this file " + e.getMessage() + ". A run with --trace FILE writes one.");
    }
  }
}
