import java.io.*;
import java.util.*;

public class Linear {
  public static void main(String[] arguments) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    in.readLine();
    long top = 0, drop = 0;
    for (StringTokenizer words = new StringTokenizer(in.readLine()); words.hasMoreTokens();) {
      long x = Long.parseLong(words.nextToken());
      top = Math.max(top, x);
      drop = Math.max(drop, top - x);
    }
    System.out.println(drop);
  }
}
