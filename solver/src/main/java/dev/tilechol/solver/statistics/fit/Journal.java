package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.solver.api.Parameter;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.statistics.Trend;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The evaluations of a fit, kept in the checkpoint folder if there is one. The search is
 * deterministic, so a second run retraces the first from here and goes on where it stopped.
 *
 * <p>The file is text: the format's line, the problem's, one for each evaluation, and a checksum.
 */
final class Journal {
  private static final String FORMAT = "tilechol fit journal 1";
  private static final int MOST_BYTES = 1 << 24;

  /** A log-likelihood, and the factor on the variance that it was reached with. */
  record Entry(double value, double scale) {}

  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private String problem = "";
  private @Nullable OutputFile file;

  Journal(Engine engine, Trend trend, Search search) {
    Path folder = engine.settings().checkpoint();
    if (folder == null) {
      return;
    }
    problem = fingerprint(engine, trend, search);
    Path path = folder.resolve("fit.journal");
    byte[] saved = new byte[0];
    if (engine.processRank() == 0) {
      try {
        Files.createDirectories(folder);
      } catch (IOException _) {
        throw BadInputException.inFile(folder.toString(), "cannot be made a checkpoint folder");
      }
      file = OutputFile.at(path);
      if (Files.exists(path)) {
        saved = Source.of(path).read((InputStream in) -> in.readNBytes(MOST_BYTES));
      }
    }
    saved = engine.broadcast(saved);
    if (saved.length > 0) {
      restore(path.toString(), new String(saved, StandardCharsets.UTF_8));
    }
  }

  /** The entry under this key, which is evaluated and saved if it is new. */
  Entry get(String key, Supplier<Entry> evaluation) {
    Entry entry = entries.get(key);
    if (entry == null) {
      entry = evaluation.get();
      entries.put(key, entry);
      if (file != null) {
        file.writeText(writer -> writer.write(text()));
      }
    }
    return entry;
  }

  private String text() {
    var text = new StringBuilder(FORMAT + "\n" + problem + "\n");
    entries.forEach(
        (key, entry) -> text.append(key + "\t" + entry.value() + "\t" + entry.scale() + "\n"));
    var checksum = new CRC32();
    checksum.update(text.toString().getBytes(StandardCharsets.UTF_8));
    return text + "checksum " + checksum.getValue() + "\n";
  }

  private void restore(String name, String saved) {
    String expected = problem;
    List<String> lines = saved.lines().toList();
    try {
      problem = lines.get(1);
      for (String line : lines.subList(2, lines.size() - 1)) {
        String[] cells = line.split("\t", -1);
        entries.put(
            cells[0], new Entry(Double.parseDouble(cells[1]), Double.parseDouble(cells[2])));
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
      entries.clear();
    }
    if (!text().equals(saved)) {
      throw BadInputException.inFile(
          name, "this checkpoint is damaged, or of another version. Remove it to start again");
    }
    if (!problem.equals(expected)) {
      throw BadInputException.inFile(
          name, "this checkpoint belongs to another problem. Use another folder, or remove it");
    }
  }

  private static String fingerprint(Engine engine, Trend trend, Search search) {
    Points points = trend.sample().design().points();
    var data = new CRC32();
    for (int axis = 0; axis < points.dimensions(); axis++) {
      add(points.coordinates(axis), data);
    }
    add(points.hasTime() ? points.times() : new double[0], data);
    add(trend.sample().values(), data);
    add(trend.sample().design().noise(), data);
    // What least squares leaves stands for the trend's columns, and three values for the kernel.
    add(trend.leftover(), data);
    add(
        Arrays.stream(new double[] {0.1, 0.7, 3}).map(search.start().correlation()).toArray(),
        data);
    return String.join(
        " ",
        points.size() + (points.isLonLat() ? " lonlat" : " euclidean"),
        "data " + data.getValue(),
        "start " + search.start(),
        "free " + Arrays.stream(Parameter.values()).filter(search::estimates).toList(),
        search.reml() ? "reml" : "ml",
        "tolerance " + engine.settings().tolerance().orElse(Double.NaN));
  }

  private static void add(double[] values, CRC32 checksum) {
    ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * values.length);
    bytes.asDoubleBuffer().put(values);
    checksum.update(bytes);
  }
}
