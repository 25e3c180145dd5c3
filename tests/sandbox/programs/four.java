import java.util.*;

public class Solution {
  static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }

  public static void main(String[] arguments) {
    int mode = new Scanner(System.in).nextInt();
    List<byte[]> hoard = new ArrayList<>();
    while (mode == 2 && hoard.size() < 600) hoard.add(new byte[1 << 20]);
    // Garbage far past the limit, and one array near it, are both fine.
    for (int i = 0; mode == 1 && i < 30; i++) hoard = Arrays.asList(new byte[20 << 20]);
    if (mode == 1) hoard = Arrays.asList(new byte[160 << 20]);
    if (mode == 3) hoard.get(5);
    System.out.println(mode == 4 ? depth(200000) : 2);
  }
}
