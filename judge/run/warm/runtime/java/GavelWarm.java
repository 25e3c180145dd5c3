import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs a Java program once for each case in one JVM, with its classes loaded afresh each time.
 * Arguments: the runtime library, the folder of classes, the main class, and the program's own.
 */
public final class GavelWarm {
  /** In place of an exit status, tells Gavel that the program has to run in fresh processes. */
  private static final int UNSUPPORTED = -1;
  private static final Map<String, byte[]> classFiles = new ConcurrentHashMap<>();
  private static JvmState state;
  private static volatile boolean ended;
  private static volatile boolean threadDied;
  private static volatile boolean threadOutlivedCase;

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
      end(state.isRestorable() && !threadOutlivedCase ? status : UNSUPPORTED);
    }
  }

  private static final class FreshClasses extends ClassLoader {
    private final Path folder;

    FreshClasses(Path folder) {
      // The program must not see the harness's classes, whose names it may use for its own.
      super(ClassLoader.getPlatformClassLoader());
      this.folder = folder;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] bytes = classFiles.computeIfAbsent(name, this::read);
      if (bytes.length == 0) {
        return name.equals(GavelWarm.class.getName()) ? GavelWarm.class : super.loadClass(name, resolve);
      }
      synchronized (this) {
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
      }
    }

    private Path fileOf(String name) {
      return folder.resolve(name.replace('.', '/') + ".class");
    }

    /** Returns no bytes for a class that is not the program's. */
    private byte[] read(String name) {
      try {
        ClassFile file = new ClassFile(Files.readAllBytes(fileOf(name)));
        for (ClassFile.Call call : file.calls) {
          if (!call.owner.startsWith("[") && !Files.exists(fileOf(call.owner))) {
            state.noteCall(call.owner, call.name);
          }
        }
        return file.redirect("java/lang/System", "exit", GavelWarm.class.getName());
      } catch (IOException notOurs) {
        return new byte[0];
      }
    }
  }

  private static int runMain(Path folder, String mainClass, String[] arguments) throws ReflectiveOperationException {
    Method main;
    try {
      main = new FreshClasses(folder).loadClass(mainClass).getDeclaredMethod("main", String[].class);
    } catch (NoSuchMethodException takesNoArguments) {
      return UNSUPPORTED;
    }
    if (!Modifier.isPublic(main.getModifiers()) || !Modifier.isStatic(main.getModifiers())) {
      return UNSUPPORTED;
    }
    main.setAccessible(true);
    try {
      main.invoke(null, (Object) arguments);
      return 0;
    } catch (InvocationTargetException | Error thrown) {
      // An error that is not wrapped comes from a static initializer.
      return 1;
    }
  }

  /** Waits for the program's threads as the JVM would, which leaves daemons running. */
  private static void joinThreads() {
    Thread[] threads = new Thread[2];
    while (!threadOutlivedCase && Thread.enumerate(threads) > 1) {
      Thread other = threads[threads[0] == Thread.currentThread() ? 1 : 0];
      threadOutlivedCase = other.isDaemon();
      try {
        if (!threadOutlivedCase) {
          other.join();
        }
      } catch (InterruptedException byTheProgram) {
        // The JVM would wait on.
      }
    }
  }

  public static void main(String[] args) throws Exception {
    System.load(args[0]);
    state = new JvmState();
    while (true) {
      long seed = begin();
      ended = false;
      threadDied = false;
      String[] arguments = Arrays.copyOfRange(args, 3, args.length);
      if (seed >= 0) {
        arguments[arguments.length - 1] = Long.toString(seed);
      }
      state.restore();
      Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> threadDied = true);
      int status = runMain(Paths.get(args[1]), args[2], arguments);
      joinThreads();
      endOnce(threadDied ? 1 : status);
    }
  }
}
