package dev.tilechol.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;

/** Writes the completion script for bash and zsh that goes into the release archive. */
final class Completion {
  private Completion() {}

  static void main(String[] args) throws IOException {
    Files.writeString(Path.of(args[0]), AutoComplete.bash("tilechol", CommandParser.whole()));
  }
}
