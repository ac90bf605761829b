package dev.tilechol.dag.remote;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What ranks tell each other during a run. Times are on the synchronized clock. */
public sealed interface Message<T> {
  /**
   * A value exists.
   *
   * @param handle the sender's number for the value
   * @param onward the ranks to which the receiver must pass it on
   * @param payload the value itself, if it is small
   */
  record Activate<T>(
      Header<T> header,
      long handle,
      long sentNanos,
      List<Integer> onward,
      @Nullable Payload payload)
      implements Message<T> {}

  /**
   * Asks for an announced value.
   *
   * @param request the asker's number for this request
   */
  record Get<T>(long handle, long request, long priority) implements Message<T> {}

  /** Answers a request. */
  record Put<T>(long request, int flow, long getArrivedNanos, long sentNanos, Payload payload)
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
