#include <gavel/gen.hpp>

int main(int argc, char** argv) {
  return gavel::run_generator(argc, argv, [](gavel::Generator& gen) {
    const int n = gen.args.integer("n");
    gen.out.line(n);
    gen.out.line(gen.array<int>(n, 1, 1'000'000'000));
  });
}
