package dev.tilechol.cli.frame;

import java.util.HexFormat;

/**
 * Makes visible the characters that a terminal would obey: C0, DEL, C1, line separators and those
 * that set the direction of text. Names and cells from files may hold them. They are written as
 * JSON escapes them, so a JSON result keeps its values.
 */
public final class ControlCharacters {
  private ControlCharacters() {}

  /** Text that must stay on one line. */
  public static String escape(String text) {
    return escapeAllBut("", text);
  }

  /** Text that keeps its line feeds and tabs. */
  static String escapeInLines(String text) {
    return escapeAllBut("\n\t", text);
  }

  private static String escapeAllBut(String kept, String text) {
    var shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isControl(c) && kept.indexOf(c) < 0) {
        shown.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }

  private static boolean isControl(char c) {
    boolean directionMark = c == 0x061c || c == 0x200e || c == 0x200f;
    boolean separatorOrOverride = c >= 0x2028 && c <= 0x202e;
    boolean isolate = c >= 0x2066 && c <= 0x2069;
    return Character.isISOControl(c) || directionMark || separatorOrOverride || isolate;
  }
}
