package dev.tilechol.cli.frame;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What a subcommand found: fields for scripts, and a short summary for people. */
public final class Result extends Fields {
  private final List<List<String>> rows = new ArrayList<>();
  private final List<String> blocks = new ArrayList<>();
  private final List<List<String>> details = new ArrayList<>();
  private final List<String> closings = new ArrayList<>();

  /** Adds a labelled line to the list that opens the summary. */
  public Result row(String label, String text) {
    rows.add(escaped(List.of(label, text)));
    return this;
  }

  /** Moves the labelled lines that answer the user's question to the top, in this order. */
  public Result leadWith(List<String> labels) {
    rows.sort(
        Comparator.comparingInt(
            row ->
                labels.contains(row.getFirst()) ? labels.indexOf(row.getFirst()) : labels.size()));
    return this;
  }

  /** Adds a labelled line on how the work was done, which comes after the tables and the text. */
  public Result detail(String label, String text) {
    details.add(escaped(List.of(label, text)));
    return this;
  }

  /** Adds a table below the labelled lines. */
  public Result table(List<String> header, List<List<String>> body) {
    var all = new ArrayList<List<String>>(List.of(escaped(header)));
    body.forEach(cells -> all.add(escaped(cells)));
    return paragraph(Formatting.columns(all));
  }

  /** Adds text below the labelled lines. */
  public Result paragraph(String text) {
    blocks.add(text);
    return this;
  }

  /** Adds text that ends the summary, whatever is added after it. */
  public Result closing(String text) {
    closings.add(text);
    return this;
  }

  /** The readable summary. */
  public String toText() {
    return text(closings) + "\n";
  }

  /** The lines of the summary, without its closing. */
  public List<String> summaryLines() {
    return text(List.of()).lines().toList();
  }

  /** The summary as it stands, which later additions do not reach. */
  public Result summarySoFar() {
    var copy = new Result();
    copy.rows.addAll(rows);
    copy.blocks.addAll(blocks);
    return copy;
  }

  /** The summary's labelled lines, each as its label and its text. */
  public List<List<String>> rows() {
    return List.copyOf(rows);
  }

  /** The lines of the tables and text below those. */
  public List<String> blockLines() {
    return blocks.stream().map(String::stripTrailing).collect(joining("\n\n")).lines().toList();
  }

  /** Cells are escaped before they are aligned, and each stays on its line. */
  private static List<String> escaped(List<String> cells) {
    return cells.stream().map(ControlCharacters::escape).toList();
  }

  private String text(List<String> ending) {
    var parts = new ArrayList<String>();
    if (!rows.isEmpty()) {
      parts.add(Formatting.columns(rows));
    }
    parts.addAll(blocks);
    if (!details.isEmpty()) {
      parts.add(Formatting.columns(details));
    }
    parts.addAll(ending);
    parts.replaceAll(String::stripTrailing);
    return String.join("\n\n", parts);
  }
}
