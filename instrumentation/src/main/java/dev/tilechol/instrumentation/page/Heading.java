package dev.tilechol.instrumentation.page;

import static dev.tilechol.instrumentation.page.SummarySection.escape;

import java.util.List;

/**
 * The text that opens a page.
 *
 * @param command its words, as they could be typed again
 * @param facts a label and a text for each
 * @param lines text in aligned columns
 */
public record Heading(
    String title,
    List<String> command,
    List<String> warnings,
    List<List<String>> facts,
    List<String> lines) {

  /** A title alone. */
  public static Heading of(String title) {
    return new Heading(title, List.of(), List.of(), List.of(), List.of());
  }

  String html() {
    var html = new StringBuilder("<h1>" + escape(title) + "</h1>\n");
    // Each word is a box, or a line could break after an option's dashes.
    List<String> words = command.stream().map(word -> "<span>" + escape(word) + "</span>").toList();
    html.append("<pre id=\"command\">" + String.join(" ", words) + "</pre>\n");
    warnings.forEach(text -> html.append("<p class=\"note warning\">" + escape(text) + "</p>\n"));
    html.append("<div id=\"answer\"><dl>");
    for (List<String> fact : facts) {
      html.append("<dt>" + escape(fact.get(0)) + "</dt><dd>" + escape(fact.get(1)) + "</dd>\n");
    }
    return html + "</dl><pre>" + escape(String.join("\n", lines)) + "</pre></div>";
  }
}
