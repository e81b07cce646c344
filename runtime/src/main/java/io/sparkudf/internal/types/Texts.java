package io.sparkudf.internal.types;

/** The check on a result that is text. */
public final class Texts {

  private Texts() {}

  /** Refuses half of a surrogate pair, which encoding would silently turn into a question mark. */
  public static String requireWhole(String text, Slot slot) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i)) && !isPaired(text, i)) {
        throw slot.badResult("holds half of a surrogate pair; cut text at code points", text);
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
