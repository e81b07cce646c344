package io.sparkudf.internal.direct;

import static io.sparkudf.internal.direct.Code.format;
import static java.util.stream.Collectors.joining;

import io.sparkudf.internal.conversion.Conversion;
import io.sparkudf.internal.conversion.FewValues;
import io.sparkudf.internal.conversion.Member;
import io.sparkudf.internal.conversion.MemberReader;
import io.sparkudf.internal.conversion.Primitive;
import io.sparkudf.internal.conversion.Settings;
import io.sparkudf.internal.conversion.StructConversion;
import io.sparkudf.internal.conversion.Values;
import io.sparkudf.internal.conversion.ValuesReader;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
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
  private final boolean unrollRecords;

  /** {@code reader} is code for the reader, which the generated class will run once. */
  ReadCode(CodegenContext context, Settings settings, String reader, boolean unrollRecords) {
    this.context = context;
    this.settings = settings;
    this.reader = Code.field(context, ValuesReader.class, reader);
    this.unrollRecords = unrollRecords;
  }

  /** Declares a variable: the {@link Values} of operands whose refused NULLs are dealt with. */
  String read(List<Member> members, List<Operand> operands, String values) {
    // By way of the values, the JIT sees that the method loads just what was stored here.
    String bits = context.freshName("udfBits");
    String reused = context.freshName("udfReused");
    StringBuilder code =
        new StringBuilder(
            format(
                "%s %s = %s;%nlong[] %s = %2$s.primitives();%n",
                Values.class.getName(),
                reused,
                Code.field(context, Values.class, reader + ".next()"),
                bits));
    SortedMap<Integer, String> references = new TreeMap<>();
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      Operand operand = operands.get(i);
      Primitive kind = member.conversion().primitive();
      if (kind != null) {
        code.append(format("%s[%s] = %s;%n", bits, i, readBits(i, kind, operand)));
        continue;
      }
      String slot = context.freshName("udfValue");
      references.put(i, slot);
      String read = readReference(i, member, operand, slot);
      code.append(format("Object %s = null;%n", slot))
          .append(
              member.acceptsNull()
                  ? format(
                      "if (%s) { %s = %s.whenNull(); } else { %s }%n",
                      operand.isNull, slot, memberReader(i), read)
                  : read);
    }
    return code
        + format("%s %s = ", Values.class.getName(), values)
        + gather(references, reused, values);
  }

  /** The rest of that declaration, given the variable of each reference by its position. */
  private String gather(SortedMap<Integer, String> references, String reused, String values) {
    if (references.isEmpty()) {
      return reused + ";\n";
    }
    if (references.lastKey() < FewValues.MAX) {
      String few =
          IntStream.range(0, FewValues.MAX)
              .mapToObj(i -> references.getOrDefault(i, "null"))
              .collect(joining(", "));
      return format("new %s(%s.primitives(), %s);%n", FewValues.class.getName(), reused, few);
    }
    StringBuilder code = new StringBuilder(reader + ".next();\n");
    references.forEach(
        (i, slot) -> code.append(format("%s.references()[%s] = %s;%n", values, i, slot)));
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
    return code.append(
            new ReadCode(context, settings, format("%s.fieldsReader(%s)", member, schema), false)
                .read(record.fields(), fields, values))
        .append(format("%s = %s.newValue(%s);%n", slot, builder, values))
        .toString();
  }

  private String memberReader(int index) {
    return Code.field(context, MemberReader.class, format("%s.member(%s)", reader, index));
  }
}
