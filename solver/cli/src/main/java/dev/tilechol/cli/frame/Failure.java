package dev.tilechol.cli.frame;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.lab.experiments.LaunchFailedException;
import dev.tilechol.solver.api.NotPositiveDefiniteException;
import dev.tilechol.solver.api.RankFailureException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Locale;

/**
 * What the user is told of a run that failed. The library's messages name no flags; they come in
 * here.
 *
 * @param cure the next step, or empty if the problem includes it
 * @param quotesLines whether the problem has several lines, from a stack trace or another program
 */
public record Failure(int exitCode, String problem, String cure, boolean quotesLines) {
  private static final int FAULT = 1;
  private static final int BAD_INPUT = 2;
  private static final int NOT_POSITIVE_DEFINITE = 3;
  private static final int LIMIT = 4;
  private static final int RANK_FAILED = 5;

  private static final String MEMORY_CURE = "--memory sets the heap of each process.";

  private Failure(int exitCode, String problem, String cure) {
    this(exitCode, problem, cure, false);
  }

  /** The failure that an exception stands for, with rows named as the user knows them. */
  public static Failure of(Throwable thrown, RowNames rows) {
    String message = String.valueOf(thrown.getMessage());
    return switch (thrown) {
      case UsageException _ -> new Failure(BAD_INPUT, message, "");
      case BadInputException bad ->
          new Failure(
              BAD_INPUT,
              bad.parameter().map(name -> flag(name) + " " + bad.problem()).orElse(message),
              "");
      case NotPositiveDefiniteException breakdown -> notPositiveDefinite(breakdown, rows);
      case LimitException limit ->
          new Failure(
              LIMIT,
              message,
              limit.resource() == LimitException.Resource.MEMORY ? MEMORY_CURE : "");
      case OutOfMemoryError _ ->
          new Failure(
              LIMIT,
              "not enough memory: the run needs more than the heap's %s"
                  .formatted(Formatting.bytes(Runtime.getRuntime().maxMemory())),
              MEMORY_CURE);
      case RankFailureException _ -> new Failure(RANK_FAILED, message, "");
      case LaunchFailedException launch -> new Failure(launch.exitCode(), message, "", true);
      case IOException _, UncheckedIOException _ -> new Failure(BAD_INPUT, message, "");
      default -> fault(thrown);
    };
  }

  /** The problem and its cure, as sentences. */
  public String message() {
    boolean ended = exitCode == FAULT || problem.endsWith(".") || problem.endsWith("?");
    return problem + (ended ? "" : ".") + (cure.isEmpty() ? "" : " " + cure);
  }

  private static Failure notPositiveDefinite(NotPositiveDefiniteException thrown, RowNames names) {
    String rows = names.describe(thrown.rows().stream().mapToInt(Integer::intValue).toArray());
    boolean covariance = names.arePoints();
    String matrix = covariance ? "the covariance matrix" : "the matrix";
    String problem =
        switch (thrown.reason()) {
          case REPEATED_PLACE ->
              " is singular, so not positive definite: " + rows + " are the same place";
          case DIAGONAL ->
              " is not positive definite: the diagonal entry of " + rows + " is not above zero";
          case INDEFINITE -> " is not positive definite: the factorization broke down at " + rows;
          case SINGULAR ->
              " is not positive definite in double precision: it is singular, or nearly so, at "
                  + rows;
          case TOLERANCE ->
              " is not positive definite once compressed to tolerance %s: it broke down at %s"
                  .formatted(Formatting.brief(thrown.tolerance()), rows);
        };
    String shift =
        covariance
            ? "a --nugget, or a larger one; a millionth of the variance is usually enough"
            : "a small multiple of the identity, if the model allows it";
    String cure =
        switch (thrown.reason()) {
          case REPEATED_PLACE -> "Add a --nugget, or merge them.";
          case DIAGONAL, INDEFINITE ->
              covariance
                  ? "Add " + shift + "."
                  : "Check the signs and entries of that row; an indefinite matrix needs LDLᵀ or LU.";
          case SINGULAR ->
              covariance
                  ? "The kernel is too smooth, or its range too long, for points this close. Add "
                      + shift
                      + "."
                  : "That row depends on earlier ones. Remove it, or add " + shift + ".";
          case TOLERANCE ->
              "Try --tolerance %s, or add %s."
                  .formatted(Formatting.brief(thrown.suggestedTolerance().orElse(0)), shift);
        };
    return new Failure(NOT_POSITIVE_DEFINITE, matrix + problem, cure);
  }

  private static Failure fault(Throwable thrown) {
    var trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    return new Failure(
        FAULT,
        "this is a fault in tilechol. Please report it, with the command and these lines.\n"
            + trace.toString().stripTrailing(),
        "",
        true);
  }

  /** The option for a parameter of the Java API: tileSize is --tile-size. */
  private static String flag(String parameter) {
    return "--" + parameter.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
  }
}
