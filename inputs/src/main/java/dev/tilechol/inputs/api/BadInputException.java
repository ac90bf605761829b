package dev.tilechol.inputs.api;

import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A file, a parameter or some data cannot be used as given. */
public final class BadInputException extends TilecholException {
  private static final long serialVersionUID = 1;

  private final String problem;
  private final @Nullable String file;
  private final long line;
  private final @Nullable String column;
  private final @Nullable String parameter;

  private BadInputException(
      String place,
      String problem,
      @Nullable String file,
      long line,
      @Nullable String column,
      @Nullable String parameter) {
    super(place + problem, null);
    this.problem = problem;
    this.file = file;
    this.line = line;
    this.column = column;
    this.parameter = parameter;
  }

  /** A fault that lies in no single file or parameter. */
  public static BadInputException of(String problem) {
    return new BadInputException("", problem, null, 0, null, null);
  }

  /** A fault in a parameter, which reads as in {@code range must be positive, not -1}. */
  public static BadInputException inParameter(String parameter, String problem) {
    return new BadInputException(parameter + " ", problem, null, 0, null, parameter);
  }

  /** A fault in a file as a whole, which reads as in {@code a.csv: the file is empty}. */
  public static BadInputException inFile(String file, String problem) {
    return new BadInputException(file + ": ", problem, file, 0, null, null);
  }

  /** A fault on one line, counted from 1, which reads as in {@code a.mtx:3: expected a number}. */
  public static BadInputException atLine(String file, long line, String problem) {
    return new BadInputException(file + ":" + line + ": ", problem, file, line, null, null);
  }

  /** A fault in one cell, which reads as in {@code a.csv:3: column "lat" holds 105.3}. */
  public static BadInputException inCell(String file, long line, String column, String problem) {
    String place = file + ":" + line + ": column \"" + column + "\" ";
    return new BadInputException(place, problem, file, line, column, null);
  }

  /** The message without the file, line, column or parameter that leads it. */
  public String problem() {
    return problem;
  }

  /** The file at fault, as the user named it. */
  public Optional<String> file() {
    return Optional.ofNullable(file);
  }

  /** The line at fault, counted from 1. */
  public OptionalLong line() {
    return line > 0 ? OptionalLong.of(line) : OptionalLong.empty();
  }

  /** The name of the column at fault. */
  public Optional<String> column() {
    return Optional.ofNullable(column);
  }

  /** The parameter at fault, by its name in the Java API, such as {@code tileSize}. */
  public Optional<String> parameter() {
    return Optional.ofNullable(parameter);
  }
}
