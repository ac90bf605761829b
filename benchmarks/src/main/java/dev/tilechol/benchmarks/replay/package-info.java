/**
 * How well simulated runs predict real ones, and what they say of machines that are not at hand.
 */
package dev.tilechol.benchmarks.replay;
