import org.jspecify.annotations.NullMarked;

/** Bytes between ranks: message layer, transports, collectives and clocks. */
@NullMarked
@SuppressWarnings({"module", "requires-automatic", "exports"})
module dev.tilechol.comm {
  requires static transitive org.jspecify;
  requires dev.tilechol.instrumentation;
}
