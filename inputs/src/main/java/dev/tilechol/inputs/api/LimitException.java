package dev.tilechol.inputs.api;

import java.util.OptionalLong;

/** The work needs more memory or disk than there is, or an input passes a stated limit. */
public final class LimitException extends TilecholException {
  private static final long serialVersionUID = 1;

  /** Stands for an amount that is not known. */
  public static final long UNKNOWN = -1;

  /** What ran short. */
  public enum Resource {
    /** The heap, in bytes. */
    MEMORY,
    /** Room on a disk, in bytes. */
    DISK,
    /** A stated limit on the size of an input, in the unit that the message names. */
    INPUT_SIZE
  }

  private final Resource resource;
  private final long needed;
  private final long available;

  /** A shortage; either amount may be {@link #UNKNOWN}. The message is shown as it stands. */
  public LimitException(Resource resource, long needed, long available, String message) {
    super(message, null);
    this.resource = resource;
    this.needed = needed;
    this.available = available;
  }

  /** What ran short. */
  public Resource resource() {
    return resource;
  }

  /** How much the work needs, at least. */
  public OptionalLong needed() {
    return needed < 0 ? OptionalLong.empty() : OptionalLong.of(needed);
  }

  /** How much there is. */
  public OptionalLong available() {
    return available < 0 ? OptionalLong.empty() : OptionalLong.of(available);
  }
}
