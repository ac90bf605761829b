package dev.tilechol.prelink;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.NestHostAttribute;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DirectMethodHandleDesc.Kind;
import java.lang.constant.MethodTypeDesc;
import java.util.List;

/** The class of one lambda or method reference: a field for each captured value, and one method. */
final class LambdaClass {
  private static final String FACTORY = "capture$";
  private static final String INSTANCE = "INSTANCE";

  private final ClassDesc name;
  private final MethodTypeDesc factory;
  private final List<ClassDesc> captured;
  private final String method;
  private final MethodTypeDesc erased;
  private final DirectMethodHandleDesc target;
  private final MethodTypeDesc declared;

  LambdaClass(ClassDesc name, InvokeDynamicInstruction site) {
    this.name = name;
    factory = site.typeSymbol();
    captured = factory.parameterList();
    method = site.name().stringValue();
    erased = (MethodTypeDesc) site.bootstrapArgs().get(0);
    target = (DirectMethodHandleDesc) site.bootstrapArgs().get(1);
    declared = (MethodTypeDesc) site.bootstrapArgs().get(2);
  }

  /** Lambdas that are serializable, or need bridges, have another bootstrap method. */
  static boolean suits(InvokeDynamicInstruction site) {
    return site.bootstrapMethod().methodName().equals("metafactory");
  }

  ClassDesc name() {
    return name;
  }

  /** Takes the captured values, and leaves an instance. */
  void instantiate(CodeBuilder code) {
    if (captured.isEmpty()) {
      code.getstatic(name, INSTANCE, factory.returnType());
    } else {
      code.invokestatic(name, FACTORY, factory);
    }
  }

  byte[] bytes(ClassFile format, ClassDesc nestHost) {
    return format.build(name, type -> build(type.with(NestHostAttribute.of(nestHost))));
  }

  private void build(ClassBuilder type) {
    type.withFlags(ACC_FINAL | ACC_SYNTHETIC).withInterfaceSymbols(factory.returnType());
    for (int i = 0; i < captured.size(); i++) {
      type.withField(field(i), captured.get(i), ACC_PRIVATE | ACC_FINAL);
    }
    type.withMethodBody(INIT_NAME, factory.changeReturnType(CD_void), ACC_PRIVATE, this::construct);
    type.withMethodBody(method, erased, ACC_PUBLIC, this::forward);
    if (captured.isEmpty()) {
      type.withField(INSTANCE, factory.returnType(), ACC_STATIC | ACC_FINAL);
      type.withMethodBody(
          CLASS_INIT_NAME,
          MTD_void,
          ACC_STATIC,
          code -> create(code).putstatic(name, INSTANCE, factory.returnType()).return_());
    } else {
      type.withMethodBody(FACTORY, factory, ACC_STATIC, code -> create(code).areturn());
    }
  }

  private CodeBuilder create(CodeBuilder code) {
    code.new_(name).dup();
    for (int i = 0; i < captured.size(); i++) {
      load(code, factory, i);
    }
    return code.invokespecial(name, INIT_NAME, factory.changeReturnType(CD_void));
  }

  private void construct(CodeBuilder code) {
    code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void);
    for (int i = 0; i < captured.size(); i++) {
      load(code.aload(0), factory, i).putfield(name, field(i), captured.get(i));
    }
    code.return_();
  }

  private void forward(CodeBuilder code) {
    MethodTypeDesc wanted = target.invocationType();
    if (target.kind() == Kind.CONSTRUCTOR) {
      code.new_(target.owner()).dup();
    }
    for (int i = 0; i < captured.size(); i++) {
      code.aload(0).getfield(name, field(i), captured.get(i));
    }
    for (int i = 0; i < erased.parameterCount(); i++) {
      Boxes.convert(load(code, erased, i), erased.parameterType(i), declared.parameterType(i));
      Boxes.convert(code, declared.parameterType(i), wanted.parameterType(captured.size() + i));
    }
    MethodTypeDesc descriptor = MethodTypeDesc.ofDescriptor(target.lookupDescriptor());
    code.invoke(
        opcode(), target.owner(), target.methodName(), descriptor, target.isOwnerInterface());
    if (!erased.returnType().equals(CD_void)) {
      Boxes.convert(code, wanted.returnType(), erased.returnType());
    }
    code.return_(TypeKind.from(erased.returnType()));
  }

  private Opcode opcode() {
    return switch (target.kind()) {
      case STATIC, INTERFACE_STATIC -> Opcode.INVOKESTATIC;
      case VIRTUAL -> Opcode.INVOKEVIRTUAL;
      case INTERFACE_VIRTUAL -> Opcode.INVOKEINTERFACE;
      case CONSTRUCTOR -> Opcode.INVOKESPECIAL;
      default -> throw new IllegalArgumentException("javac makes no lambda of " + target);
    };
  }

  private static CodeBuilder load(CodeBuilder code, MethodTypeDesc method, int parameter) {
    return code.loadLocal(
        TypeKind.from(method.parameterType(parameter)), code.parameterSlot(parameter));
  }

  private static String field(int index) {
    return "captured" + index;
  }
}
