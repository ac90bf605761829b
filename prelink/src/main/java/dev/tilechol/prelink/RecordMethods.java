package dev.tilechol.prelink;

import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_byte;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_short;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;

/**
 * A record's implicit methods, with the JDK's results. Each call site is its method's whole body.
 */
record RecordMethods(ClassDesc self, List<Component> components) {
  private static final ClassDesc OBJECTS = ClassDesc.of("java.util.Objects");

  record Component(String name, ClassDesc type) {}

  static boolean suits(InvokeDynamicInstruction site) {
    return site.bootstrapMethod().owner().equals(ClassDesc.of("java.lang.runtime.ObjectMethods"));
  }

  static RecordMethods of(InvokeDynamicInstruction site) {
    List<ConstantDesc> arguments = site.bootstrapArgs();
    return new RecordMethods(
        (ClassDesc) arguments.getFirst(),
        arguments.stream()
            .skip(2)
            .map(DirectMethodHandleDesc.class::cast)
            .map(field -> new Component(field.methodName(), field.invocationType().returnType()))
            .toList());
  }

  void emit(String method, CodeBuilder code) {
    switch (method) {
      case "equals" -> emitEquals(code.pop2());
      case "hashCode" -> emitHashCode(code.pop());
      case "toString" -> emitToString(code.pop());
      default -> throw new IllegalArgumentException("a record has no implicit " + method);
    }
  }

  private void emitEquals(CodeBuilder code) {
    Label differ = code.newLabel();
    code.aload(1).instanceOf(self).ifeq(differ);
    for (Component component : components) {
      ClassDesc type = component.type();
      code.aload(0).getfield(self, component.name(), type);
      code.aload(1).checkcast(self).getfield(self, component.name(), type);
      if (type.isPrimitive()) {
        code.invokestatic(Boxes.of(type), "compare", MethodTypeDesc.of(CD_int, type, type));
        code.ifne(differ);
      } else {
        code.invokestatic(OBJECTS, "equals", MethodTypeDesc.of(CD_boolean, CD_Object, CD_Object));
        code.ifeq(differ);
      }
    }
    code.iconst_1().ireturn().labelBinding(differ).iconst_0();
  }

  private void emitHashCode(CodeBuilder code) {
    code.iconst_0();
    for (Component component : components) {
      ClassDesc type = component.type();
      code.bipush(31).imul().aload(0).getfield(self, component.name(), type);
      if (type.isPrimitive()) {
        code.invokestatic(Boxes.of(type), "hashCode", MethodTypeDesc.of(CD_int, type));
      } else {
        code.invokestatic(OBJECTS, "hashCode", MethodTypeDesc.of(CD_int, CD_Object));
      }
      code.iadd();
    }
  }

  private void emitToString(CodeBuilder code) {
    code.ldc(self).invokevirtual(CD_Class, "getSimpleName", MethodTypeDesc.of(CD_String));
    append(code.ldc("["), CD_String);
    String separator = "";
    for (Component component : components) {
      append(code.ldc(separator + component.name() + "="), CD_String);
      append(code.aload(0).getfield(self, component.name(), component.type()), component.type());
      separator = ", ";
    }
    append(code.ldc("]"), CD_String);
  }

  /** Joins the value on the stack to the text under it. */
  private static void append(CodeBuilder code, ClassDesc type) {
    boolean narrow = type.equals(CD_byte) || type.equals(CD_short);
    ClassDesc parameter = narrow ? CD_int : type.isPrimitive() ? type : CD_Object;
    code.invokestatic(CD_String, "valueOf", MethodTypeDesc.of(CD_String, parameter));
    code.invokevirtual(CD_String, "concat", MethodTypeDesc.of(CD_String, CD_String));
  }
}
