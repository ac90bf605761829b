package dev.tilechol.dag.remote;

import java.util.ArrayList;
import java.util.List;

/**
 * Consecutive pieces of a value, which travel in one message.
 *
 * @param first the place of the first of them in the value
 */
public record Segment(int first, List<Piece> pieces) {
  /** Packs the pieces from a place on into segments that hold at most the size, or one piece. */
  static List<Segment> pack(List<Piece> pieces, int from, long segmentBytes) {
    List<Segment> segments = new ArrayList<>();
    for (int first = from; first < pieces.size(); ) {
      int end = first + 1;
      long bytes = pieces.get(first).bytes();
      while (end < pieces.size() && bytes + pieces.get(end).bytes() <= segmentBytes) {
        bytes += pieces.get(end++).bytes();
      }
      segments.add(new Segment(first, List.copyOf(pieces.subList(first, end))));
      first = end;
    }
    return segments;
  }
}
