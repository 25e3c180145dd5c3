using System;
using System.Collections.Generic;
using System.Numerics;

class Four {
  static int Depth(int left) { return left == 0 ? 0 : Depth(left - 1) + 1; }

  static void Main() {
    int mode = int.Parse(Console.ReadLine());
    var hoard = new List<byte[]>();
    while (mode == 2 && hoard.Count < 512) {
      hoard.Add(new byte[1 << 20]);
      for (int at = 0; at < 1 << 20; at += 4096) hoard[hoard.Count - 1][at] = 1;
    }
    if (mode == 3) throw new InvalidOperationException();
    Console.WriteLine(mode == 4 ? Depth(200000) : BigInteger.One + 1);
  }
}
