package dev.tilechol.benchmarks.speed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** A table of even random points in the unit square, with noise for values. */
final class RandomTable {
  /** The built-in problem's covariance, for such a table. */
  static final String MODEL = "--data FILE --variance 1 --range 0.1 --nugget 0.01";

  private RandomTable() {}

  /** Writes a temporary file with the columns x, y and z. */
  static Path write(int rows) throws IOException {
    var random = new Random(1);
    var table = new StringBuilder("x,y,z\n");
    for (int i = 0; i < rows; i++) {
      table.append(
          random.nextDouble() + "," + random.nextDouble() + "," + random.nextGaussian() / 8 + "\n");
    }
    return Files.writeString(Files.createTempFile("tilechol-points", ".csv"), table);
  }
}
