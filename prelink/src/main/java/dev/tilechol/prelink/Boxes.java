package dev.tilechol.prelink;

import static java.lang.constant.ConstantDescs.CD_Object;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.util.stream.Stream;

/** The conversions between primitives and objects that a method reference may imply. */
final class Boxes {
  private Boxes() {}

  /** The class that wraps a primitive. */
  static ClassDesc of(ClassDesc primitive) {
    Class<?> type = Class.forPrimitiveName(primitive.displayName());
    return ClassDesc.of(MethodType.methodType(type).wrap().returnType().getName());
  }

  /** Converts the value on the stack. */
  static void convert(CodeBuilder code, ClassDesc from, ClassDesc to) {
    if (from.isPrimitive() && to.isPrimitive()) {
      code.conversion(TypeKind.from(from).asLoadable(), TypeKind.from(to).asLoadable());
    } else if (from.isPrimitive()) {
      code.invokestatic(of(from), "valueOf", MethodTypeDesc.of(of(from), from));
    } else if (to.isPrimitive()) {
      unbox(code, from, to);
    } else if (!to.equals(from) && !to.equals(CD_Object)) {
      code.checkcast(to);
    }
  }

  /** Erasure may have hidden which kind of number an object holds. */
  private static void unbox(CodeBuilder code, ClassDesc from, ClassDesc to) {
    ClassDesc held =
        Stream.of("Z", "C")
            .map(ClassDesc::ofDescriptor)
            .filter(primitive -> primitive.equals(to) || of(primitive).equals(from))
            .findFirst()
            .orElse(null);
    ClassDesc box = held == null ? ClassDesc.of("java.lang.Number") : of(held);
    ClassDesc value = held == null ? to : held;
    code.checkcast(box).invokevirtual(box, value.displayName() + "Value", MethodTypeDesc.of(value));
    convert(code, value, to);
  }
}
