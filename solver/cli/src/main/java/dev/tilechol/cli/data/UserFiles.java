package dev.tilechol.cli.data;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The files of one run. No output may be an input or another output, whichever is named first. */
public final class UserFiles {
  /** Shows which file the shell has put on standard input, where the system has it. */
  private static final Path STANDARD_INPUT = Path.of("/dev/stdin");

  private final Supplier<InputStream> standardInput;
  private final List<Path> inputs = new ArrayList<>();
  private final List<OutputFile> outputs = new ArrayList<>();
  private boolean standardInputTaken;

  /** Standard input is asked for only if {@code -} is named. */
  public UserFiles(Supplier<InputStream> standardInput) {
    this.standardInput = standardInput;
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

  /** A file to write after the work. One that could not be written is refused now. */
  public OutputFile output(Path path) {
    if (isDash(path)) {
      throw BadInputException.of(
          "an output must be a file, since the summary goes to standard output");
    }
    OutputFile output = OutputFile.at(path);
    for (Path input : inputs) {
      refuseIfReplaced(output, input);
    }
    for (OutputFile other : outputs) {
      if (output.replaces(other.path())) {
        throw BadInputException.inFile(path.toString(), "two outputs have this one name");
      }
    }
    outputs.add(output);
    return output;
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
