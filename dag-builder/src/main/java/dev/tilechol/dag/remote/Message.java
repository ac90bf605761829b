package dev.tilechol.dag.remote;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What ranks tell each other during a run. Times are on the synchronized clock. */
public sealed interface Message<T> {
  /**
   * A value exists, or its first pieces do. A value that is announced early is announced again when
   * it is finished, and the two messages may arrive in either order.
   *
   * @param handle the sender's number for the value
   * @param twice whether this is one of two announcements
   * @param startNanos when the multicast would have started, had no rank put off asking for it
   * @param payload the value itself, if it is small
   */
  record Activate<T>(
      ValueHeader<T> header,
      long handle,
      boolean twice,
      long startNanos,
      long sentNanos,
      MulticastRoute route,
      Attachment news,
      @Nullable Payload payload)
      implements Message<T> {}

  /** Asks for all of an announced value, with the pieces that are still to come. */
  record Get<T>(long handle, long priority, Attachment news) implements Message<T> {}

  /** One segment of the answer to a GET. */
  record Put<T>(long handle, int flow, long getArrivedNanos, long sentNanos, Segment segment)
      implements Message<T> {}

  /**
   * Tells rank 0 that the sender has nothing to do.
   *
   * @param sequence grows with each of the sender's reports, since they may overtake one another
   * @param unfinished what the sender has left; empty if it is done
   * @param received the number of ACTIVATE, GET and PUT messages that it has had
   * @param sent the number that it has sent, by destination
   */
  record Idle<T>(long sequence, String unfinished, long received, List<Long> sent)
      implements Message<T> {}

  /**
   * Rank 0's word that nothing more will happen.
   *
   * @param unfinished why the graph can never finish; empty if it has finished
   */
  record End<T>(String unfinished) implements Message<T> {}

  /** The sender has failed. */
  record Cancel<T>(String reason) implements Message<T> {}
}
