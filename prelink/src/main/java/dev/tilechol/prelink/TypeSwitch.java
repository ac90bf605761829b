package dev.tilechol.prelink;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.util.List;

/** A switch over types, as a chain of tests. */
final class TypeSwitch {
  private TypeSwitch() {}

  static boolean suits(InvokeDynamicInstruction site) {
    return site.bootstrapMethod().methodName().equals("typeSwitch")
        && site.bootstrapArgs().stream().allMatch(ClassDesc.class::isInstance);
  }

  /**
   * Takes a value and the first case to try, which is past any whose guard has failed. Leaves the
   * case that matches: -1 for null, and the number of cases for none.
   */
  static void emit(InvokeDynamicInstruction site, CodeBuilder code) {
    List<ConstantDesc> cases = site.bootstrapArgs();
    int first = code.allocateLocal(TypeKind.INT);
    int value = code.allocateLocal(TypeKind.REFERENCE);
    Label end = code.newLabel();
    code.istore(first).astore(value);
    code.iconst_m1().aload(value).ifnull(end).pop();
    for (int i = 0; i < cases.size(); i++) {
      Label next = code.newLabel();
      code.iload(first).loadConstant(i).if_icmpgt(next);
      code.aload(value).instanceOf((ClassDesc) cases.get(i)).ifeq(next);
      code.loadConstant(i).goto_(end).labelBinding(next);
    }
    code.loadConstant(cases.size()).labelBinding(end);
  }
}
