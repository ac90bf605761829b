package dev.tilechol.inputs.files;

import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.api.LimitException.Resource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** The characters of a user's file, with no byte-order mark and no line past the limit. */
public final class TextReader extends Reader {
  private static final int EXCERPT_CHARACTERS = 60;

  private final String name;
  private final Reader decoded;
  private long line = 1;
  private int lineLength;
  private char previous;

  /** Reads UTF-16 if the first bytes say so, and otherwise UTF-8 or Windows-1252. */
  public TextReader(String name, InputStream in) throws IOException {
    this.name = name;
    this.decoded = decode(in);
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
    return new TextReader("", head).readAllAsString();
  }

  private static Reader decode(InputStream in) throws IOException {
    byte[] head = Source.peek(in, 2);
    if (Source.startsWith(in, "\377\376") || Source.startsWith(in, "\376\377")) {
      return new InputStreamReader(in, StandardCharsets.UTF_16);
    }
    if (head.length == 2 && (head[0] == 0) != (head[1] == 0)) {
      return new InputStreamReader(
          in, head[0] == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE);
    }
    in.skipNBytes(Source.startsWith(in, "\357\273\277") ? 3 : 0);
    // A last Windows-1252 letter looks like the start of a UTF-8 one until a line end follows.
    var ended = new SequenceInputStream(in, new ByteArrayInputStream(new byte[] {'\n'}));
    return new InputStreamReader(ended, new Utf8OrWindows());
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

  /** UTF-8, in which any byte that does not belong is read as Windows-1252. */
  private static final class Utf8OrWindows extends CharsetDecoder {
    private final CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();

    Utf8OrWindows() {
      super(StandardCharsets.UTF_8, 1, 1);
    }

    @Override
    protected CoderResult decodeLoop(ByteBuffer in, CharBuffer out) {
      CoderResult result = utf8.decode(in, out, false);
      while (result.isError() && out.hasRemaining()) {
        out.put(new String(new byte[] {in.get()}, Charset.forName("windows-1252")));
        result = utf8.decode(in, out, false);
      }
      return result.isError() ? CoderResult.OVERFLOW : result;
    }
  }
}
