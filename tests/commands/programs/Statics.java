import java.io.*;
import java.util.*;

/** Keeps state in statics, works in a thread, closes its streams and exits. */
public class Statics {
  static long sum;
  static class Seen { static List<Long> values = new ArrayList<>(); }

  public static void main(String[] arguments) {
    new Thread(null, () -> {
      Scanner in = new Scanner(System.in);
      int n = in.nextInt();
      while (in.hasNextLong()) Seen.values.add(in.nextLong());
      in.close();
      for (long value : Seen.values) sum += value;
      PrintWriter out = n % 2 == 0 ? new PrintWriter(System.out) : new PrintWriter(new FileOutputStream(FileDescriptor.out));
      out.println(sum);
      if (n % 3 == 0) out.close();
      out.flush();
      try {
        System.exit(0);
      } finally {
        System.out.println("never seen");
      }
    }, "solver", 1 << 26).start();
  }
}
