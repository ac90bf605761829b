package dev.tilechol.cli.frame;

/** Options that are wrong, missing or at odds. The message names them and says what to do. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UsageException(String message) {
    super(message);
  }
}
