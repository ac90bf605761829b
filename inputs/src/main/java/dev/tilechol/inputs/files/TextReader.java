package dev.tilechol.inputs.files;

import com.glaforge.i18n.io.CharsetToolkit;
import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.api.LimitException.Resource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;

/** The characters of a user's file, with no byte-order mark and no line past the limit. */
public final class TextReader extends Reader {
  private static final int EXCERPT_CHARACTERS = 60;

  /** The library does not look at this many last bytes of its sample. */
  private static final int UNSEEN_BYTES = 6;

  private final String name;
  private final Reader decoded;
  private long line = 1;
  private int lineLength;
  private char previous;

  private TextReader(String name, InputStream in, byte[] sample, Charset otherwise)
      throws IOException {
    this.name = name;
    var toolkit =
        new CharsetToolkit(Arrays.copyOf(sample, sample.length + UNSEEN_BYTES), otherwise);
    toolkit.setEnforce8Bit(true);
    this.decoded = new InputStreamReader(in, toolkit.guessEncoding());
    in.skipNBytes(toolkit.getBomSize());
  }

  /** A whole file in UTF-8, in Windows-1252, or in UTF-16 with a byte-order mark. */
  public static TextReader of(String name, byte[] file) throws IOException {
    return new TextReader(
        name, new ByteArrayInputStream(file), file, Charset.forName("windows-1252"));
  }

  /** A stream of numbers, too long to hold, where an accent can only be in a comment. */
  static TextReader ofNumbers(String name, InputStream in) throws IOException {
    return new TextReader(name, in, Source.peek(in, UNSEEN_BYTES), StandardCharsets.UTF_8);
  }

  /** A user's text as a message shows it: in quotes, short, and with no control character. */
  public static String quote(CharSequence text) {
    var shown = new StringBuilder("\"");
    for (int i = 0; i < Math.min(text.length(), EXCERPT_CHARACTERS); i++) {
      shown.append(Character.isISOControl(text.charAt(i)) ? '?' : text.charAt(i));
    }
    return shown.append(text.length() > EXCERPT_CHARACTERS ? "...\"" : "\"").toString();
  }

  /** Whether a character is padding: a space of any kind, a control character or a stray mark. */
  public static boolean isBlank(char c) {
    return c <= ' ' || (c >= 0xa0 && (Character.isSpaceChar(c) || c == 0xfeff || c == 0x200b));
  }

  /** The first characters of a stream, which stays where it was. */
  static String peek(InputStream in, int bytes) throws IOException {
    var head = new ByteArrayInputStream(Source.peek(in, bytes));
    return ofNumbers("", head).readAllAsString();
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = decoded.read(buffer, offset, length);
    for (int i = offset; i < offset + count; i++) {
      char c = buffer[i];
      if (c == '\n' || c == '\r') {
        line += c == '\n' && previous == '\r' ? 0 : 1;
        lineLength = 0;
      } else if (++lineLength > InputLimits.LINE_CHARACTERS) {
        throw tooLong(name, line, "line");
      }
      previous = c;
    }
    return count;
  }

  /** The refusal of a line or a cell that is past the limit. */
  public static LimitException tooLong(String name, long line, String what) {
    int limit = InputLimits.LINE_CHARACTERS;
    String message =
        String.format(
            Locale.ROOT,
            "%s:%d: the %s is longer than the limit of %,d characters",
            name,
            line,
            what,
            limit);
    return new LimitException(Resource.INPUT_SIZE, limit + 1, limit, message);
  }

  @Override
  public void close() throws IOException {
    decoded.close();
  }
}
