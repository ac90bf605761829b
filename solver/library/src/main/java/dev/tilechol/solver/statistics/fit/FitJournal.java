package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.statistics.Trend;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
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
final class FitJournal {
  private static final String FORMAT = "tilechol fit journal 2";
  private static final int MOST_BYTES = 1 << 24;

  /** A log-likelihood, and the factor on the variance that it was reached with. */
  record Evaluation(double value, double scale) {}

  private final Map<String, Evaluation> entries = new LinkedHashMap<>();

  private String problem = "";
  private @Nullable OutputFile file;

  FitJournal(Engine engine, Trend trend, FitOptions options) {
    Path folder = engine.settings().checkpoint();
    if (folder == null) {
      return;
    }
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
    String asked = FitIdentity.line(engine, trend, options);
    if (saved.length > 0) {
      restore(path.toString(), new String(saved, StandardCharsets.UTF_8));
      if (!problem.equals(asked)) {
        throw BadInputException.inFile(
            path.toString(),
            "this checkpoint belongs to another problem. Use another folder, or remove it");
      }
    }
    problem = asked;
  }

  /** The entry under this key, which is evaluated and saved if it is new. */
  Evaluation get(String key, Supplier<Evaluation> evaluation) {
    Evaluation entry = entries.get(key);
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
    List<String> lines = saved.lines().toList();
    try {

      problem = lines.get(1);
      for (String line : lines.subList(2, lines.size() - 1)) {
        String[] cells = line.split("\t", -1);
        entries.put(
            cells[0], new Evaluation(Double.parseDouble(cells[1]), Double.parseDouble(cells[2])));
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
      entries.clear();
    }
    if (!text().equals(saved)) {
      throw BadInputException.inFile(
          name, "this checkpoint is damaged, or of another version. Remove it to start again");
    }
  }
}
