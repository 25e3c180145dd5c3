import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The constant pool of a compiled class, which names every method that the class can call directly. */
final class ClassFile {
  private static final int COUNT_OFFSET = 8;
  private static final int TEXT_TAG = 1;
  private static final int CLASS_TAG = 7;
  private static final int METHOD_TAG = 10;
  private static final int INTERFACE_METHOD_TAG = 11;
  private static final int[] SIZE_BY_TAG = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

  /** A method that the class refers to. Its owner is written as in "java/lang/System". */
  static final class Call {
    final String owner;
    final String name;
    private final int offset;

    private Call(String owner, String name, int offset) {
      this.owner = owner;
      this.name = name;
      this.offset = offset;
    }
  }

  final List<Call> calls = new ArrayList<>();
  private final byte[] file;
  private final ByteBuffer bytes;
  private final int[] offsets;
  private final int poolEnd;

  ClassFile(byte[] file) {
    this.file = file;
    bytes = ByteBuffer.wrap(file);
    offsets = new int[bytes.getChar(COUNT_OFFSET)];
    int end = COUNT_OFFSET + 2;
    for (int i = 1; i < offsets.length; i++) {
      offsets[i] = end;
      int tag = file[end];
      end += 1 + (tag == TEXT_TAG ? 2 + bytes.getChar(end + 1) : SIZE_BY_TAG[tag]);
      // A long or a double takes two indices.
      if (SIZE_BY_TAG[tag] == 8) {
        i++;
      }
    }
    poolEnd = end;
    for (int offset : offsets) {
      if (offset != 0 && (file[offset] == METHOD_TAG || file[offset] == INTERFACE_METHOD_TAG)) {
        calls.add(new Call(nameAt(offset + 1), nameAt(offset + 3), offset));
      }
    }
  }

  /** Returns the class with its calls of one static method going to the method of that name in `target`. */
  byte[] redirect(String owner, String name, String target) throws IOException {
    // Two entries are added to the pool: the target's name, and the class of that name.
    int count = offsets.length;
    for (Call call : calls) {
      if (call.owner.equals(owner) && call.name.equals(name)) {
        bytes.putChar(call.offset + 1, (char) (count + 1));
      }
    }
    bytes.putChar(COUNT_OFFSET, (char) (count + 2));
    ByteArrayOutputStream patched = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(patched);
    out.write(file, 0, poolEnd);
    out.writeByte(TEXT_TAG);
    out.writeUTF(target);
    out.writeByte(CLASS_TAG);
    out.writeShort(count);
    out.write(file, poolEnd, file.length - poolEnd);
    return patched.toByteArray();
  }

  /** The name of the class, or of the member, whose index in the constant pool stands at `offset`. */
  private String nameAt(int offset) {
    int text = offsets[bytes.getChar(offsets[bytes.getChar(offset)] + 1)];
    return new String(file, text + 3, bytes.getChar(text + 1), StandardCharsets.UTF_8);
  }
}
