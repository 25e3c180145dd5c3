#include "judge/cli/command.hpp"

int main(int argc, char** argv) { return static_cast<int>(gavel::cli::run({argv + 1, argv + argc})); }
