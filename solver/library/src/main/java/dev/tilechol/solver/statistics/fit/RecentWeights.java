package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.factorization.Fingerprint;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * The weights of the last few evaluations, from which the information is formed. They can be kept
 * in the checkpoint folder too, so that a fit goes on in the middle of a gradient. What is missing
 * or damaged there is computed again.
 */
final class RecentWeights {
  private static final String PREFIX = "fit.weights-";

  private final Engine engine;
  private final int capacity;
  private final @Nullable Path folder;
  private final SequencedMap<String, double[]> recent = new LinkedHashMap<>();

  RecentWeights(Engine engine, int capacity, boolean saved) {
    this.engine = engine;
    this.capacity = capacity;
    folder = saved && engine.processRank() == 0 ? engine.settings().checkpoint() : null;
  }

  void put(String key, double[] weights) {
    recent.putLast(key, weights);
    String dropped = recent.size() > capacity ? recent.pollFirstEntry().getKey() : null;
    if (folder != null) {
      ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES + Double.BYTES * weights.length);
      bytes.putLong(checksum(key, weights)).asDoubleBuffer().put(weights);
      OutputFile.at(folder.resolve(name(key))).write(out -> out.write(bytes.array()));
      if (dropped != null) {
        delete(folder, name(dropped));
      }
    }
  }

  /** Collective. */
  Optional<double[]> get(String key) {
    if (recent.containsKey(key)) {
      return Optional.of(recent.get(key));
    }
    byte[] saved = new byte[0];
    if (folder != null && Files.exists(folder.resolve(name(key)))) {
      saved = Source.of(folder.resolve(name(key))).read(InputStream::readAllBytes);
    }
    ByteBuffer bytes = ByteBuffer.wrap(engine.broadcast(saved));
    if (bytes.remaining() < Long.BYTES) {
      return Optional.empty();
    }
    long checksum = bytes.getLong();
    double[] weights = new double[bytes.remaining() / Double.BYTES];
    bytes.asDoubleBuffer().get(weights);
    return checksum == checksum(key, weights) ? Optional.of(weights) : Optional.empty();
  }

  /** Drops them all when a search has ended, with the files of its earlier runs. */
  void discard() {
    recent.clear();
    if (folder != null) {
      delete(folder, PREFIX + "[0-9a-f]".repeat(16));
    }
  }

  private static void delete(Path folder, String glob) {
    try (var files = Files.newDirectoryStream(folder, glob)) {
      for (Path file : files) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String name(String key) {
    return PREFIX + "%016x".formatted(new Fingerprint().addText(key).value());
  }

  private static long checksum(String key, double[] weights) {
    return new Fingerprint().addText(key).addColumns(new double[][] {weights}).value();
  }
}
