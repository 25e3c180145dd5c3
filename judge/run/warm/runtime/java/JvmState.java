import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;

/**
 * The state that a program can leave in the Java library, whose classes are not loaded again for each case.
 * The common kinds are restored. A program that may leave any other kind has to run in fresh processes.
 */
final class JvmState {
  /** The library's packages that keep no state between calls, apart from the methods listed below. */
  private static final Set<String> KNOWN_PACKAGES = Set.of(
      "java/awt", "java/awt/geom", "java/io", "java/lang", "java/lang/invoke", "java/lang/ref",
      "java/lang/reflect", "java/lang/runtime", "java/math", "java/nio", "java/nio/channels", "java/nio/charset",
      "java/nio/file", "java/security", "java/text", "java/time", "java/time/format", "java/time/temporal",
      "java/util", "java/util/concurrent", "java/util/concurrent/atomic", "java/util/concurrent/locks",
      "java/util/function", "java/util/random", "java/util/regex", "java/util/stream");
  /** Methods whose effect cannot be undone, or that can reach any other method by reflection. */
  private static final Set<String> IRREVERSIBLE = Set.of(
      "addProvider", "addShutdownHook", "deleteOnExit", "getSystemClassLoader", "insertProviderAt", "intern",
      "invoke", "invokeExact", "invokeWithArguments", "loadLibrary", "privateLookupIn", "removeProvider",
      "setAccessible", "setMaxPriority", "setSecurityManager", "trySetAccessible");
  private static final Set<String> PROPERTY_SETTERS =
      Set.of("clearProperty", "getProperties", "setProperties", "setProperty");

  private final Field[] descriptorFields = {
      field(FileDescriptor.class, "fd"), field(FileDescriptor.class, "closed"),
      field(FileDescriptor.class, "parent"), field(FileDescriptor.class, "otherParents")};
  private final int outputBufferSize;
  private final boolean outputFlushesItself;
  private final String outputEncoding = System.getProperty("stdout.encoding", Charset.defaultCharset().name());
  private final Locale locale = Locale.getDefault();
  private final Locale formatLocale = Locale.getDefault(Locale.Category.FORMAT);
  private final Properties properties = (Properties) System.getProperties().clone();
  private volatile boolean programSetsProperties;
  private volatile boolean programSetsTimeZone;
  private volatile boolean irreversible;

  JvmState() throws ReflectiveOperationException {
    // What is left in the buffer of System.out at exit is lost, so each case's must be of the same size.
    Object buffered = field(FilterOutputStream.class, "out").get(System.out);
    outputBufferSize = ((byte[]) field(BufferedOutputStream.class, "buf").get(buffered)).length;
    outputFlushesItself = field(PrintStream.class, "autoFlush").getBoolean(System.out);
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Takes note of a method of the library that the program may call. */
  void noteCall(String owner, String name) {
    programSetsProperties |= owner.equals("java/lang/System") && PROPERTY_SETTERS.contains(name);
    programSetsTimeZone |= owner.endsWith("TimeZone") && name.equals("setDefault");
    String folder = owner.substring(0, Math.max(0, owner.lastIndexOf('/')));
    irreversible |= !KNOWN_PACKAGES.contains(folder) || IRREVERSIBLE.contains(name);
  }

  /** Whether the case that has just run was like a fresh run, and `restore` can undo it. */
  boolean isRestorable() {
    if (programSetsProperties) {
      for (Map.Entry<Object, Object> entry : System.getProperties().entrySet()) {
        // The library reads its own settings once and remembers them.
        String key = entry.getKey().toString();
        boolean ofLibrary = key.startsWith("java.") || key.startsWith("jdk.") || key.startsWith("sun.");
        irreversible |= ofLibrary && !entry.getValue().equals(properties.get(key));
      }
    }
    return !irreversible;
  }

  /** Must be called on the main thread. */
  void restore() throws IllegalAccessException, IOException {
    if (programSetsProperties) {
      System.setProperties((Properties) properties.clone());
    }
    if (programSetsTimeZone) {
      TimeZone.setDefault(null);
    }
    Locale.setDefault(locale);
    Locale.setDefault(Locale.Category.FORMAT, formatLocale);

    Thread main = Thread.currentThread();
    Thread.interrupted();
    main.setUncaughtExceptionHandler(null);
    if (!main.getName().equals("main") || main.getPriority() != Thread.NORM_PRIORITY) {
      main.setName("main");
      main.setPriority(Thread.NORM_PRIORITY);
    }

    System.setIn(new BufferedInputStream(new FileInputStream(reopen(FileDescriptor.in, 0))));
    OutputStream output = new FileOutputStream(reopen(FileDescriptor.out, 1));
    System.setOut(
        new PrintStream(new BufferedOutputStream(output, outputBufferSize), outputFlushesItself, outputEncoding));
    reopen(FileDescriptor.err, 2);
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
  }

  /** Undoes a program's closing of a standard stream, and lets go of the streams that it built on it. */
  private FileDescriptor reopen(FileDescriptor descriptor, int number) throws IllegalAccessException {
    Object[] values = {number, false, null, null};
    for (int i = 0; i < values.length; i++) {
      descriptorFields[i].set(descriptor, values[i]);
    }
    return descriptor;
  }
}
