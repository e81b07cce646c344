package io.sparkudf.internal.conversion;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;

/** A type that SQL holds as STRING. */
abstract class TextConversion extends ScalarConversion {
  TextConversion() {
    super(DataTypes.StringType);
  }

  abstract Object parse(String text);

  @Override
  final int distanceOfTyped(DataType given, Settings settings) {
    if (!(given instanceof StringType)) {
      throw wrongType(given);
    }
    return Distance.EXACT;
  }

  @Override
  public final Function<Object, @Nullable Object> fromPlain(Settings settings) {
    return plain -> plain instanceof String ? parse((String) plain) : null;
  }

  @Override
  final boolean keepsValuesApart() {
    return true;
  }

  /** {@code String}. */
  static final class Text extends TextConversion {
    @Override
    public boolean isPlainValueOf(DataType given) {
      return given instanceof StringType;
    }

    @Override
    Object parse(String text) {
      return text;
    }

    @Override
    public Object toPlain(Object value) {
      String text = (String) value;
      for (int i = 0; i < text.length(); i++) {
        // Encoding would silently turn half a surrogate pair into a question mark.
        if (Character.isSurrogate(text.charAt(i)) && !isPaired(text, i)) {
          throw ConversionException.badResult(
              this, "holds half of a surrogate pair; cut text at code points", text);
        }
      }
      return text;
    }

    private static boolean isPaired(String text, int index) {
      return Character.isHighSurrogate(text.charAt(index))
          ? index + 1 < text.length() && Character.isLowSurrogate(text.charAt(index + 1))
          : index > 0 && Character.isHighSurrogate(text.charAt(index - 1));
    }
  }

  /** An enum, by name: the exact one, or else the only one that differs in letter case alone. */
  static final class EnumName extends TextConversion {
    private final Class<? extends Enum<?>> type;
    private final Map<String, Enum<?>> byName = new LinkedHashMap<>();
    private final Map<String, List<Enum<?>>> inAnyCase =
        new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    EnumName(Class<? extends Enum<?>> type) {
      this.type = type;
      for (Enum<?> constant : type.getEnumConstants()) {
        byName.put(constant.name(), constant);
        inAnyCase.computeIfAbsent(constant.name(), name -> new ArrayList<>()).add(constant);
      }
    }

    @Override
    Object parse(String text) {
      Enum<?> exact = byName.get(text);
      if (exact != null) {
        return exact;
      }
      List<Enum<?>> matches = inAnyCase.getOrDefault(text, Collections.emptyList());
      if (matches.size() == 1) {
        return matches.get(0);
      }
      throw ConversionException.badArgument(
          "a name of " + type.getSimpleName() + " " + Display.value(byName.keySet()),
          sqlType(),
          matches.isEmpty() ? "is none of them" : "matches several in another letter case",
          text);
    }

    @Override
    public Object toPlain(Object value) {
      return ((Enum<?>) value).name();
    }
  }

  /** {@code UUID}, in its 36-character form alone: {@link UUID#fromString} takes more. */
  static final class Uuid extends TextConversion {
    private static final Pattern FORM =
        Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    @Override
    Object parse(String text) {
      if (!FORM.matcher(text).matches()) {
        throw ConversionException.badArgument(
            "a UUID", sqlType(), "is not 8-4-4-4-12 hexadecimal digits", text);
      }
      return UUID.fromString(text);
    }

    @Override
    public Object toPlain(Object value) {
      return value.toString();
    }
  }
}
