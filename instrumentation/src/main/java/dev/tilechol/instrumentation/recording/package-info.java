/** What one rank measures while a graph runs: always in bounded memory, and in full for a trace. */
package dev.tilechol.instrumentation.recording;
