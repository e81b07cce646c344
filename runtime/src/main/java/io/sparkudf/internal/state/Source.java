package io.sparkudf.internal.state;

/** Reads what a {@link Sink} has gathered. */
public final class Source {
  private final byte[] bytes;
  private int position;

  public Source(byte[] bytes) {
    this.bytes = bytes;
  }

  int position() {
    return position;
  }

  Source at(int newPosition) {
    position = newPosition;
    return this;
  }

  public long fixed(int width) {
    long value = 0;
    for (int i = 0; i < width; i++) {
      value |= (bytes[position++] & 0xffL) << (8 * i);
    }
    return value;
  }

  public long unsigned() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[position++];
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  public int size() {
    return Math.toIntExact(unsigned());
  }

  public long signed() {
    long zigZag = unsigned();
    return (zigZag >>> 1) ^ -(zigZag & 1);
  }

  public byte[] bytes() {
    byte[] value = new byte[size()];
    System.arraycopy(bytes, position, value, 0, value.length);
    position += value.length;
    return value;
  }

  public String text() {
    char[] units = new char[size()];
    for (int i = 0; i < units.length; i++) {
      units[i] = (char) unsigned();
    }
    return new String(units);
  }
}
