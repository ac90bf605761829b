package dev.tilechol.tlr;

import dev.tilechol.tlr.dense.Splitter;
import dev.tilechol.tlr.dense.Workspace;
import java.util.Random;

/** Cuts every operation into a random number of parts, and runs them backwards elsewhere. */
public final class ErraticSplitter implements Splitter {
  private final Workspace helper = new Workspace();
  private final Random random;
  private int splits;

  public ErraticSplitter(long seed) {
    random = new Random(seed);
  }

  @Override
  public int partsFor(long flops, int most) {
    return 1 + random.nextInt(Math.min(most, 20));
  }

  @Override
  public void run(int parts, long flops, Part part) {
    splits++;
    for (int index = parts - 1; index >= 0; index--) {
      part.run(index, helper);
    }
  }

  public int splits() {
    return splits;
  }
}
