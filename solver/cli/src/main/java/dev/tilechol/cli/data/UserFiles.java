package dev.tilechol.cli.data;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** The files of one run. No output may be an input or another output, whichever is named first. */
public final class UserFiles {
  /** Shows which file the shell has put on standard input, where the system has it. */
  private static final Path STANDARD_INPUT = Path.of("/dev/stdin");

  private static final Path STANDARD_OUTPUT = Path.of("/dev/stdout");

  private final Supplier<InputStream> standardInput;
  private final Supplier<OutputStream> standardOutput;
  private final List<Path> inputs = new ArrayList<>();
  private final List<OutputFile> outputs = new ArrayList<>();
  private Executor writing = Runnable::run;
  private boolean standardInputTaken;
  private boolean standardOutputTaken;

  public UserFiles(Console console) {
    this(console::in, console.out()::claim);
  }

  /** A standard stream is asked for only if it is named. */
  public UserFiles(Supplier<InputStream> standardInput, Supplier<OutputStream> standardOutput) {
    this.standardInput = standardInput;
    this.standardOutput = standardOutput;
  }

  /** Has the writes to later outputs run by an executor that works on the caller's thread. */
  public void writeThrough(Executor executor) {
    writing = executor;
  }

  /** A file to read, which must exist; {@code -} is standard input. */
  public Source input(Path path) {
    if (!isDash(path)) {
      Source source = Source.of(path);
      protect(path);
      return source;
    }
    if (standardInputTaken) {
      throw BadInputException.of("only one file can come from standard input");
    }
    standardInputTaken = true;
    if (Files.isRegularFile(STANDARD_INPUT)) {
      protect(STANDARD_INPUT);
    }
    return Source.of("standard input", standardInput.get());
  }

  /**
   * A file to write after the work; {@code -} is standard output. One that could not be written is
   * refused now.
   */
  public OutputFile output(Path path) {
    OutputFile output = isStandardOutput(path) ? takeStandardOutput() : OutputFile.at(path);
    for (Path input : inputs) {
      refuseIfReplaced(output, input);
    }
    for (OutputFile other : outputs) {
      if (output.replaces(other.path())) {
        throw BadInputException.inFile(path.toString(), "two outputs have this one name");
      }
    }
    outputs.add(output);
    return output.writtenThrough(writing);
  }

  private OutputFile takeStandardOutput() {
    if (standardOutputTaken) {
      throw BadInputException.of("only one file can go to standard output");
    }
    standardOutputTaken = true;
    return OutputFile.into(standardOutput.get(), STANDARD_OUTPUT);
  }

  /** Under any name, such as /dev/fd/1 or that of the file which the shell has put there. */
  private static boolean isStandardOutput(Path path) {
    try {
      // What is thrown away cannot be mixed up, so it leaves the result where it is.
      return isDash(path)
          || (!path.equals(Path.of("/dev/null")) && Files.isSameFile(path, STANDARD_OUTPUT));
    } catch (IOException _) {
      return false; // One of them does not exist.
    }
  }

  private void protect(Path input) {
    for (OutputFile output : outputs) {
      refuseIfReplaced(output, input);
    }
    inputs.add(input);
  }

  private static void refuseIfReplaced(OutputFile output, Path input) {
    if (output.replaces(input)) {
      throw BadInputException.inFile(
          output.path().toString(), "this output would overwrite an input. Choose another name.");
    }
  }

  private static boolean isDash(Path path) {
    return path.toString().equals("-");
  }
}
