package dev.tilechol.solver.flat;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.IntBinaryOperator;
import java.util.regex.Pattern;

/**
 * The ranks of a factor's tiles, as a trace states them: the lower triangle row by row, separated
 * by commas.
 */
public final class TileRanks {
  /** Their key in a trace's metadata. */
  public static final String KEY = "tile_ranks";

  /** Stands for the rank of a dense tile. */
  public static final int DENSE = -1;

  private static final Pattern TILE_RANK = Pattern.compile("-1|\\d{1,6}");

  private final int tiles;
  private final int[] stated;

  private TileRanks(int tiles, int[] stated) {
    this.tiles = tiles;
    this.stated = stated;
  }

  /** The text for so many tile rows, given the rank of tile (m, k). */
  public static String text(int tiles, IntBinaryOperator tileRank) {
    var text = new StringJoiner(",");
    for (int m = 0; m < tiles; m++) {
      for (int k = 0; k <= m; k++) {
        text.add(Integer.toString(tileRank.applyAsInt(m, k)));
      }
    }
    return text.toString();
  }

  /** Empty unless the metadata hold a whole triangle. */
  public static Optional<TileRanks> in(Map<String, String> metadata) {
    String[] words = metadata.getOrDefault(KEY, "").split(",", -1);
    int tiles = (int) Math.sqrt(2.0 * words.length);
    if (tiles * (tiles + 1L) / 2 != words.length
        || !Arrays.stream(words).allMatch(TILE_RANK.asMatchPredicate())) {
      return Optional.empty();
    }
    return Optional.of(
        new TileRanks(tiles, Arrays.stream(words).mapToInt(Integer::parseInt).toArray()));
  }

  /** The number of tile rows. */
  public int tiles() {
    return tiles;
  }

  public int of(int m, int k) {
    return stated[(int) (m * (m + 1L) / 2) + k];
  }
}
