package dev.tilechol.inputs.files;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;

/** Files in memory, all named "f", saved in the ways that people save them. */
public final class Sources {
  private Sources() {}

  public static Source of(String text) {
    return of(text.getBytes(StandardCharsets.UTF_8));
  }

  public static Source of(byte[] bytes) {
    return Source.of("f", new ByteArrayInputStream(bytes));
  }

  /** The lines with any line ends, in any encoding that can hold them, gzipped or not. */
  public static byte[] saved(List<String> lines, Random random) {
    String end = pick(random, "\n", "\r\n", "\r");
    String text = String.join(end, lines) + end.repeat(random.nextInt(3));
    Charset charset =
        Charset.forName(pick(random, "UTF-8", "UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252"));
    charset = charset.newEncoder().canEncode(text) ? charset : StandardCharsets.UTF_8;
    boolean mark =
        charset.name().startsWith("UTF-16")
            || (charset.name().equals("UTF-8") && random.nextBoolean());
    byte[] bytes = ((mark ? "\ufeff" : "") + text).getBytes(charset);
    return random.nextInt(4) == 0 ? gzip(bytes) : bytes;
  }

  public static byte[] gzip(byte[] bytes) {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  public static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
