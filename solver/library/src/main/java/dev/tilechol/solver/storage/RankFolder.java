package dev.tilechol.solver.storage;

import dev.tilechol.inputs.api.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * One rank's part of a checkpoint. Each has a folder of its own, so ranks need not share a disk.
 */
public record RankFolder(Path checkpoint, int processRank) {
  /** What a process leaves when it is killed in the middle of writing. */
  private static final String DRAFTS = ".tilechol-*.part";

  /** The refusal of a checkpoint that "was made with" the given difference. */
  public static BadInputException ofAnotherProblem(Path checkpoint, String difference) {
    return BadInputException.inFile(
        checkpoint.toString(),
        "this checkpoint is of another problem: it was made with "
            + difference
            + ". Run the same command again, or name another folder.");
  }

  /** The file that says what the others are of. */
  public Path manifest() {
    return file("manifest");
  }

  public Path file(String name) {
    return path().resolve(name);
  }

  /** Makes the folder if need be, and removes all drafts and the files that match any glob. */
  public void remove(String... globs) {
    String pattern =
        globs.length == 0 ? DRAFTS : "{" + DRAFTS + "," + String.join(",", globs) + "}";
    try (var stale = Files.newDirectoryStream(Files.createDirectories(path()), pattern)) {
      for (Path file : stale) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw BadInputException.inFile(
          checkpoint.toString(), "cannot keep a checkpoint there: " + e.getMessage());
    }
  }

  private Path path() {
    return checkpoint.resolve("rank-" + processRank);
  }
}
