#include <gavel/check.hpp>

#include <algorithm>

// In a multi-pass problem `input` is this pass's, and `test` is that of the first.
void check(gavel::Reader& input, gavel::Reader& output, gavel::Reader& test) {
  const auto x = test.integers(2).back();
  if (input.integer() == 2) {
    const auto read = output.integer("the number");
    if (read != x) gavel::wrong("the number was ", x, ", not ", read);
    return;
  }
  std::string row = output.word("the row");
  if (row.size() > 8 || row.find_first_not_of("0123456789") != std::string::npos)
    output.reject("the row must be 1 to 8 digits");
  if (x % 7 % 2 == 1) std::reverse(row.begin(), row.end());
  gavel::next_pass("2 ", row, "\n");
}

int main(int argc, char** argv) { return gavel::run_checker(argc, argv, check); }
