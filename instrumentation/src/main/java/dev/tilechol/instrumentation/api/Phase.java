package dev.tilechol.instrumentation.api;

import java.util.Optional;

/**
 * A stretch of a run that one cause bounded.
 *
 * @param start seconds from the start of the run
 * @param end seconds from the start of the run
 * @param cause what bounded the phase
 * @param secondsLost the phase's idle worker time, divided by the number of workers
 * @param evidence the measurements behind the verdict, for people to read
 * @param advice what to change, for people to read
 * @param suggestion the options to try; at most one phase of a run has any
 */
public record Phase(
    double start,
    double end,
    Cause cause,
    double secondsLost,
    String evidence,
    String advice,
    Optional<Suggestion> suggestion) {}
