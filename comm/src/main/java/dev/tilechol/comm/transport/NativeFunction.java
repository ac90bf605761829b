package dev.tilechol.comm.transport;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Collections;

/**
 * A C function of integers and pointers that returns an int. On 64-bit little-endian machines each
 * of up to eight such arguments has a register or stack slot to itself, so all are passed as longs,
 * and one binding serves libraries whose handles are ints and those whose handles are pointers.
 */
public final class NativeFunction {
  private final MethodHandle handle;

  @SuppressWarnings("restricted")
  public NativeFunction(long address, int arity) {
    MemoryLayout[] parameters =
        Collections.nCopies(arity, ValueLayout.JAVA_LONG).toArray(MemoryLayout[]::new);
    handle =
        Linker.nativeLinker()
            .downcallHandle(
                MemorySegment.ofAddress(address),
                FunctionDescriptor.of(ValueLayout.JAVA_INT, parameters))
            .asSpreader(long[].class, arity);
  }

  public int call(long... arguments) {
    try {
      return (int) handle.invokeExact(arguments);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable impossible) {
      throw new AssertionError("C throws nothing", impossible);
    }
  }
}
