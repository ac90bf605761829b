package dev.tilechol.cli.report;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.ControlCharacters;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.instrumentation.page.Heading;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** Opens a page with the command that was typed, its warnings and its answer. */
public final class Headings {
  private Headings() {}

  public static Heading of(CommandSpec command, Console console, Result answer) {
    CommandSpec program = command.root();
    List<String> words = program.commandLine().getParseResult().originalArgs();
    Stream<String> typed = words.stream().map(ControlCharacters::escape).map(Headings::quoted);
    return new Heading(
        command.qualifiedName(),
        Stream.concat(Stream.of(program.name()), typed).toList(),
        console.warnings().stream().map(ControlCharacters::escape).toList(),
        answer.rows(),
        answer.blockLines());
  }

  /** A word as a shell needs it. */
  private static String quoted(String word) {
    return word.matches("[\\p{L}\\d_./,:=+@%-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
