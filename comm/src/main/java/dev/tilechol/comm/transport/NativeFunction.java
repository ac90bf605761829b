package dev.tilechol.comm.transport;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Collections;
import java.util.Objects;

/**
 * A C function of integers and pointers that returns an int. On 64-bit little-endian machines each
 * of up to eight such arguments has a register or stack slot to itself, so all are passed as longs,
 * and a function ignores those that it does not declare. So one binding, which is slow to link,
 * serves all functions, whether a library's handles are ints or pointers.
 */
public final class NativeFunction {
  private static final int MAX_ARGUMENTS = 7;

  @SuppressWarnings("restricted")
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  ValueLayout.JAVA_INT,
                  Collections.nCopies(MAX_ARGUMENTS, ValueLayout.JAVA_LONG)
                      .toArray(new MemoryLayout[0])));

  private final MemorySegment code;

  public NativeFunction(long address) {
    code = MemorySegment.ofAddress(address);
  }

  /** A function of the C library. */
  public static NativeFunction ofC(String name) {
    return new NativeFunction(Linker.nativeLinker().defaultLookup().findOrThrow(name).address());
  }

  public int call(long... arguments) {
    Objects.checkIndex(arguments.length, MAX_ARGUMENTS + 1);
    long[] a = Arrays.copyOf(arguments, MAX_ARGUMENTS);
    try {
      return (int) CALL.invokeExact(code, a[0], a[1], a[2], a[3], a[4], a[5], a[6]);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable impossible) {
      throw new AssertionError("C throws nothing", impossible);
    }
  }
}
