package dev.tilechol.solver.ranks;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.api.LimitException.Resource;
import dev.tilechol.inputs.api.TilecholException;
import dev.tilechol.solver.api.RankFailureException;
import java.util.concurrent.CancellationException;

/** Carries a failure from one rank to the others, as an exit code and a message. */
final class RankFailures {
  private static final int BAD_INPUT = 2;
  private static final int LIMIT = 4;

  private RankFailures() {}

  static int exitCode(Throwable failure) {
    return switch (failure) {
      case BadInputException _ -> BAD_INPUT;
      case LimitException _, OutOfMemoryError _ -> LIMIT;
      default -> JobFailure.TRANSPORT;
    };
  }

  static String message(int processRank, Throwable failure) {
    String rank = "rank " + processRank;
    return switch (failure) {
      case TilecholException known -> rank + ": " + known.getMessage();
      case OutOfMemoryError _ -> rank + " ran out of memory. Give it more, or use more ranks.";
      case InterruptedException _, CancellationException _ -> rank + " was interrupted";
      default -> rank + " failed: " + failure;
    };
  }

  /** The exception that the solver's caller gets; an {@link Error} is thrown from here. */
  static RuntimeException forCaller(Throwable failure) {
    return switch (failure) {
      case JobFailure ended -> forCaller(ended);
      case RuntimeException own -> own;
      case Error error -> throw error;
      default -> new CancellationException("interrupted");
    };
  }

  static RuntimeException forCaller(JobFailure ended) {
    String message = String.valueOf(ended.getMessage());
    return switch (ended.exitCode()) {
      case BAD_INPUT -> BadInputException.of(message);
      case LIMIT ->
          new LimitException(
              message.matches("(?s).*(not enough| of) memory.*") ? Resource.MEMORY : Resource.DISK,
              LimitException.UNKNOWN,
              LimitException.UNKNOWN,
              message);
      default -> new RankFailureException(ended.rank(), message, ended);
    };
  }
}
