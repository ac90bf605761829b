package dev.tilechol.cli.frame;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** What a subcommand found: fields for scripts, and a short summary for people. */
public final class Result extends Fields {
  private final List<List<String>> rows = new ArrayList<>();
  private final List<String> blocks = new ArrayList<>();
  private final List<String> closings = new ArrayList<>();

  /** Adds a labelled line to the list that opens the summary. */
  public Result row(String label, String text) {
    rows.add(List.of(label, text));
    return this;
  }

  /** Adds a table below the labelled lines. */
  public Result table(List<String> header, List<List<String>> body) {
    var all = new ArrayList<List<String>>(List.of(header));
    all.addAll(body);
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

  private String text(List<String> ending) {
    var parts = new ArrayList<String>();
    if (!rows.isEmpty()) {
      parts.add(Formatting.columns(rows));
    }
    parts.addAll(blocks);
    parts.addAll(ending);
    parts.replaceAll(String::stripTrailing);
    return String.join("\n\n", parts);
  }

  /** The fields as one JSON object on one line. */
  public String toJson() {
    var text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
      write(json);
    }
    return text + "\n";
  }
}
