package io.sparkudf.internal.direct;

import static io.sparkudf.internal.direct.Code.format;

import io.sparkudf.internal.conversion.Conversion;
import io.sparkudf.internal.conversion.Member;
import io.sparkudf.internal.conversion.MemberReader;
import io.sparkudf.internal.conversion.Primitive;
import io.sparkudf.internal.conversion.Settings;
import io.sparkudf.internal.conversion.StructConversion;
import io.sparkudf.internal.conversion.Values;
import io.sparkudf.internal.conversion.ValuesReader;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * Writes the steps of a {@link ValuesReader}, unrolled: for a call's arguments, and for the fields
 * of a small record among them. The code returns null where there must be no call.
 */
final class ReadCode {
  private static final int MAX_UNROLLED_FIELDS = 16;

  private final CodegenContext context;
  private final Settings settings;
  private final String reader;
  private final String bits;
  private final boolean unrollRecords;

  /** {@code reader} is code for the reader, which the generated class will run once. */
  ReadCode(CodegenContext context, Settings settings, String reader, boolean unrollRecords) {
    this.context = context;
    this.settings = settings;
    this.reader = Code.field(context, ValuesReader.class, reader);
    this.bits = Code.field(context, long[].class, this.reader + ".primitives()");
    this.unrollRecords = unrollRecords;
  }

  /** The name of the array of primitives. */
  String bits() {
    return bits;
  }

  /** Sets a variable to the {@link Values} of operands whose NULLs, if refused, are dealt with. */
  String read(List<Member> members, List<Operand> operands, String values) {
    boolean anyReference =
        members.stream().anyMatch(member -> member.conversion().primitive() == null);
    StringBuilder code = new StringBuilder();
    code.append(
        format(
            "%s = %s;%n",
            values,
            anyReference
                ? reader + ".next()"
                : Code.field(context, Values.class, reader + ".next()")));
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      Operand operand = operands.get(i);
      Primitive kind = member.conversion().primitive();
      String slot = format("%s.references()[%s]", values, i);
      if (kind != null) {
        code.append(format("%s[%s] = %s;%n", bits, i, readBits(i, kind, operand)));
      } else if (member.acceptsNull()) {
        code.append(
            format(
                "if (%s) { %s = %s.whenNull(); } else { %s }%n",
                operand.isNull, slot, memberReader(i), readReference(i, member, operand, slot)));
      } else {
        code.append(readReference(i, member, operand, slot));
      }
    }
    return code.toString();
  }

  private String readBits(int index, Primitive to, Operand operand) {
    Primitive from = Primitive.ofType(operand.type);
    if (from == null) {
      return format("%s.readBits(%s)", memberReader(index), operand.boxed());
    }
    String given = Code.toBits(from, operand.value);
    return to.includes(from) ? given : format("%s.convertBits(%s)", memberReader(index), given);
  }

  private String readReference(int index, Member member, Operand operand, String slot) {
    Conversion conversion = member.conversion();
    if (conversion.isPlainValueOf(operand.type)) {
      Kind kind = operand.plain ? Kind.OTHER : Kind.of(operand.type);
      return format("%s = %s.toPlain(%s);%n", slot, kind.inCode(), operand.boxed());
    }
    if (unrollRecords
        && conversion instanceof StructConversion
        && operand.type instanceof StructType
        && ((StructConversion<?>) conversion).fields().size() <= MAX_UNROLLED_FIELDS) {
      return readRecord(index, (StructConversion<?>) conversion, operand, slot);
    }
    return format(
        "if ((%s = %s.read(%s)) == null) return null;%n",
        slot, memberReader(index), operand.boxed());
  }

  private String readRecord(int index, StructConversion<?> record, Operand struct, String slot) {
    StructType given = (StructType) struct.type;
    int[] ordinals = record.ordinalsIn(given, settings);
    String row = context.freshName("udfRow");
    String values = context.freshName("udfFields");
    StringBuilder code =
        new StringBuilder(format("InternalRow %s = (InternalRow) %s;%n", row, struct.value));
    List<Operand> fields = new ArrayList<>();
    for (int i = 0; i < ordinals.length; i++) {
      DataType type = given.fields()[ordinals[i]].dataType();
      String isNull = format("%s.isNullAt(%s)", row, ordinals[i]);
      fields.add(
          new Operand(
              type,
              "",
              isNull,
              CodeGenerator.getValue(row, type, Integer.toString(ordinals[i])),
              false));
      if (!record.fields().get(i).acceptsNull()) {
        code.append(format("if (%s) return null;%n", isNull));
      }
    }
    String schema = context.addReferenceObj("schema", given, StructType.class.getName());
    String member = memberReader(index);
    String builder =
        Code.field(
            context,
            StructConversion.class,
            format("(%s) %s.conversion()", StructConversion.class.getName(), member));
    return code.append(format("%s %s = null;%n", Values.class.getName(), values))
        .append(
            new ReadCode(context, settings, format("%s.fieldsReader(%s)", member, schema), false)
                .read(record.fields(), fields, values))
        .append(format("%s = %s.newValue(%s);%n", slot, builder, values))
        .toString();
  }

  private String memberReader(int index) {
    return Code.field(context, MemberReader.class, format("%s.member(%s)", reader, index));
  }
}
