import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs a Java program once for each case in one JVM, with its classes loaded afresh each time.
 * Arguments: the runtime library, the folder of classes, the main class, and the program's own.
 */
public final class GavelWarm {
  private static final int CANNOT_GO_ON = -1;
  private static final Map<String, byte[]> classFiles = new ConcurrentHashMap<>();
  private static final List<Field> descriptorState = new ArrayList<>();
  private static volatile boolean ended;
  private static volatile boolean threadDied;

  private static native long begin();

  private static native void end(int status);

  /** Unwinds the program after it has called exit. */
  private static final class Exit extends Error {
    Exit() {
      super(null, null, false, false);
    }
  }

  /** Stands in for System.exit. The output is taken now, so nothing that runs while unwinding can add to it. */
  public static void exit(int status) {
    endOnce(status & 255);
    throw new Exit();
  }

  private static synchronized void endOnce(int status) {
    if (!ended) {
      ended = true;
      end(status);
    }
  }

  private static final class FreshClasses extends ClassLoader {
    private final Path folder;

    FreshClasses(Path folder) {
      super(GavelWarm.class.getClassLoader());
      this.folder = folder;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] bytes = classFiles.computeIfAbsent(name, this::read);
      if (bytes.length == 0) {
        return super.loadClass(name, resolve);
      }
      synchronized (this) {
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
      }
    }

    private byte[] read(String name) {
      try {
        return redirectExit(Files.readAllBytes(folder.resolve(name.replace('.', '/') + ".class")));
      } catch (IOException notOurs) {
        return new byte[0];
      }
    }
  }

  /** Points a class file's references to System.exit at this class, by adding that to its constant pool. */
  private static byte[] redirectExit(byte[] file) throws IOException {
    final int[] sizeByTag = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    ByteBuffer bytes = ByteBuffer.wrap(file);
    int count = bytes.getChar(8);
    int[] entries = new int[count];
    int end = 10;
    for (int i = 1; i < count; i++) {
      entries[i] = end;
      int tag = file[end];
      end += 1 + (tag == 1 ? 2 + bytes.getChar(end + 1) : sizeByTag[tag]);
      if (sizeByTag[tag] == 8) {
        i++;
      }
    }
    for (int entry : entries) {
      if (entry != 0 && file[entry] == 10 && nameAt(bytes, entries, entry + 1).equals("java/lang/System")
          && nameAt(bytes, entries, entry + 3).equals("exit")) {
        bytes.putChar(entry + 1, (char) (count + 1));
      }
    }
    bytes.putChar(8, (char) (count + 2));
    ByteArrayOutputStream patched = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(patched);
    out.write(file, 0, end);
    out.writeByte(1);
    out.writeUTF("GavelWarm");
    out.writeByte(7);
    out.writeShort(count);
    out.write(file, end, file.length - end);
    return patched.toByteArray();
  }

  /** The name of the class, or of the member, whose index in the constant pool stands at `offset`. */
  private static String nameAt(ByteBuffer bytes, int[] entries, int offset) {
    int text = entries[bytes.getChar(entries[bytes.getChar(offset)] + 1)];
    return new String(bytes.array(), text + 3, bytes.getChar(text + 1), StandardCharsets.UTF_8);
  }

  /** Undoes a program's closing of a standard stream, and lets go of the streams that it built on it. */
  private static FileDescriptor reopen(FileDescriptor descriptor, int number) throws IllegalAccessException {
    Object[] fresh = {number, false, null, null};
    for (int i = 0; i < fresh.length; i++) {
      descriptorState.get(i).set(descriptor, fresh[i]);
    }
    return descriptor;
  }

  private static int runMain(Path folder, String mainClass, String[] arguments) throws ReflectiveOperationException {
    Method main = new FreshClasses(folder).loadClass(mainClass).getDeclaredMethod("main", String[].class);
    main.setAccessible(true);
    try {
      main.invoke(null, (Object) arguments);
      return 0;
    } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
      return 1;
    }
  }

  /** Waits for the program's threads as the JVM would. Returns false if some would run on into the next case. */
  private static boolean joinThreads() throws InterruptedException {
    Thread[] threads = new Thread[2];
    while (Thread.enumerate(threads) > 1) {
      Thread other = threads[threads[0] == Thread.currentThread() ? 1 : 0];
      if (other.isDaemon()) {
        return false;
      }
      other.join();
    }
    return true;
  }

  public static void main(String[] args) throws Exception {
    System.load(args[0]);
    for (String name : new String[] {"fd", "closed", "parent", "otherParents"}) {
      Field field = FileDescriptor.class.getDeclaredField(name);
      field.setAccessible(true);
      descriptorState.add(field);
    }
    Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> threadDied = true);
    Locale locale = Locale.getDefault();
    while (true) {
      long seed = begin();
      ended = false;
      threadDied = false;
      String[] arguments = Arrays.copyOfRange(args, 3, args.length);
      if (seed >= 0) {
        arguments[arguments.length - 1] = Long.toString(seed);
      }
      Locale.setDefault(locale);
      System.setIn(new BufferedInputStream(new FileInputStream(reopen(FileDescriptor.in, 0))));
      System.setOut(new PrintStream(new FileOutputStream(reopen(FileDescriptor.out, 1))));
      System.setErr(new PrintStream(OutputStream.nullOutputStream()));
      int status;
      try {
        status = runMain(Paths.get(args[1]), args[2], arguments);
      } catch (Exit fromInitializer) {
        status = 0;
      }
      endOnce(!joinThreads() ? CANNOT_GO_ON : threadDied ? 1 : status);
    }
  }
}
