package dev.tilechol.instrumentation.api;

/**
 * How evenly workers finished the steps that they shared. A worker arrives when it ends its last
 * part of a step, and its time counts from the step's start.
 *
 * <p>The p-values test whether arrivals are normally distributed about the mean of their step,
 * relative to that mean. They are NaN if the sample has under 20 arrivals, or all are equal.
 *
 * @param steps how many steps two or more workers took part in
 * @param reclaimableSeconds the sum over steps and workers of the time until the last arrival
 * @param idleRatio that sum as a share of the workers' time in those steps
 * @param interquartileSeconds the mean over steps of the interquartile range of their arrivals
 * @param laggardShare the share of steps that went on for over a fifth of their length after their
 *     median arrival
 * @param sampleSize how many arrivals were tested, each from another step
 */
public record ThreadArrivals(
    long steps,
    double reclaimableSeconds,
    double idleRatio,
    double interquartileSeconds,
    double laggardShare,
    int sampleSize,
    double dagostinoP,
    double shapiroWilkP,
    double andersonDarlingP) {}
