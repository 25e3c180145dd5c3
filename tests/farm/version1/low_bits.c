// A checker that compares only the low 32 bits of the sum.
#include <stdio.h>

int main(int argc, char** argv) {
  long long output, answer;
  if (argc < 4 || fscanf(fopen(argv[2], "r"), "%lld", &output) != 1) return 1;
  fscanf(fopen(argv[3], "r"), "%lld", &answer);
  return (unsigned)output != (unsigned)answer;
}
