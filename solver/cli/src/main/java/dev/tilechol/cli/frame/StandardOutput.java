package dev.tilechol.cli.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.api.LimitException.Resource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output, which holds one thing: the result, or else an output file that names it. */
public final class StandardOutput {
  private final OutputStream stream;
  private final boolean terminal;
  private volatile boolean claimed;

  public StandardOutput(OutputStream stream, boolean terminal) {
    this.stream = stream;
    this.terminal = terminal;
  }

  /** Gives it to an output file, whose bytes pass unchanged unless a terminal would obey them. */
  public OutputStream claim() {
    claimed = true;
    if (!terminal) {
      return stream;
    }
    return new ByteArrayOutputStream() {
      @Override
      public void flush() {
        print(toString(UTF_8));
        reset();
      }
    };
  }

  boolean isClaimed() {
    return claimed;
  }

  void print(String text) {
    try {
      stream.write(ControlCharacters.escapeInLines(text).getBytes(UTF_8));
    } catch (IOException _) {
      throw new LimitException(
          Resource.DISK,
          LimitException.UNKNOWN,
          LimitException.UNKNOWN,
          "the result could not be written: standard output is full or closed");
    }
  }
}
