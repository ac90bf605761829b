package dev.tilechol.comm.endpoint;

/**
 * What a rank has posted.
 *
 * @param bytes the payload of all its messages
 * @param immediate its messages by that {@link Protocol}, as are the next two
 * @param shared its messages that went through the shared window instead
 * @param sharedBytes the part of the payload that other ranks read in the window
 */
public record Traffic(
    long bytes, long immediate, long buffered, long direct, long shared, long sharedBytes) {
  public static final Traffic NONE = new Traffic(0, 0, 0, 0, 0, 0);
}
