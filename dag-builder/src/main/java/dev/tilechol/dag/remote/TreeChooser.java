package dev.tilechol.dag.remote;

import java.util.List;

/** Shapes one rank's part of each multicast. The last three methods let a chooser adapt. */
public interface TreeChooser {
  /** The route of a value from this rank to the given ones. */
  MulticastRoute route(List<Integer> ranks, long bytes, List<Piece> pieces, LinkEstimate link);

  /** This rank's children on a route. */
  List<MulticastRoute.Branch> branches(MulticastRoute route, long bytes);

  /** A value has arrived here, so long after its multicast started. */
  default void arrived(MulticastRoute route, long nanos) {}

  /** What to tell another rank's chooser, in a message that has so many bytes to spare. */
  default Attachment newsFor(int rank, int spareBytes) {
    return Attachment.EMPTY;
  }

  default void hear(Attachment news) {}
}
