package dev.tilechol.inputs.api;

import org.jspecify.annotations.Nullable;

/** A failure that the user can cure. Its message gives the place, the numbers and the next step. */
public abstract class TilecholException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A failure with the given message, and the exception behind it if there is one. */
  protected TilecholException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
