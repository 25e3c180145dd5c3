#pragma once

// Everything for a custom checker, which is run as `checker INPUT OUTPUT ANSWER`:
//
//   void check(gavel::Reader& input, gavel::Reader& output, gavel::Reader& answer) {
//     const auto n = input.integer();
//     const auto divisor = output.integer(2, n - 1, "divisor");
//     if (n % divisor != 0) gavel::wrong(divisor, " does not divide ", n);
//   }
//   int main(int argc, char** argv) { return gavel::run_checker(argc, argv, check); }
//
// and for an interactor, with `run_interactor` and `say`.

#include <cstdio>
#include <exception>

#include "checkers/outcome.hpp"
#include "checkers/reader.hpp"
#include "checkers/tolerance.hpp"

namespace gavel {
namespace detail {

/// The output that `run_checker` has open.
inline Reader* open_output = nullptr;

inline void expect_end_of_output() {
  if (open_output != nullptr) open_output->expect_end();
}

template <class Work>
void blame_jury_for_exceptions(const char* who, Work work) {
  try {
    work();
  } catch (const std::exception& error) {
    jury_failure("the ", who, " threw an exception: ", error.what());
  } catch (...) {
    jury_failure("the ", who, " threw an exception");
  }
}

}  // namespace detail

/// Ends the checker and accepts the output, if none of it is left over. Returning does the same.
template <class... Parts>
[[noreturn]] void accept(const Parts&... parts) {
  detail::expect_end_of_output();
  detail::finish(CheckerExit::accepted, detail::message_of(parts...));
}

/// Ends the checker with `fraction`, in 0..1, of the test's score, if none of the output is left over.
template <class... Parts>
[[noreturn]] void partial(double fraction, const Parts&... parts) {
  detail::expect_end_of_output();
  if (!(fraction >= 0 && fraction <= 1)) jury_failure("the score ", fraction, " is outside 0..1");
  detail::finish(CheckerExit::partial,
                 detail::message_of("points ", fraction, sizeof...(parts) > 0 ? " " : "", parts...));
}

/// Accepts this pass of a multi-pass problem, and has the solution run again with `parts`, joined, as its
/// input.
template <class... Parts>
[[noreturn]] void next_pass(const Parts&... parts) {
  detail::expect_end_of_output();
  const std::string input = detail::message_of(parts...);
  std::FILE* file = std::fopen("nextpass.in", "wb");
  if (file == nullptr || std::fwrite(input.data(), 1, input.size(), file) != input.size() ||
      std::fclose(file) != 0)
    jury_failure("cannot write nextpass.in");
  detail::finish(CheckerExit::accepted, "");
}

/// Sends the solution one line: `parts`, joined. It is flushed when the interactor next reads, or ends.
template <class... Parts>
void say(const Parts&... parts) {
  const std::string line = detail::message_of(parts..., '\n');
  std::fwrite(line.data(), 1, line.size(), stdout);
}

/// Calls `interact(input, solution)`, or `interact(input, solution, answer)` if it takes three Readers, and
/// gives main's result. If `interact` returns, the solution is accepted. An exception is a jury failure.
template <class Interact>
int run_interactor(int argc, const char* const* argv, Interact interact) {
  constexpr bool wants_answer = std::is_invocable_v<Interact, Reader&, Reader&, Reader&>;
  if (argc < (wants_answer ? 4 : 2)) jury_failure("usage: interactor INPUT LOG ANSWER");
  Reader input(argv[1], "input", CheckerExit::jury_failure);
  Reader solution(nullptr, "output", CheckerExit::wrong);
  detail::blame_jury_for_exceptions("interactor", [&] {
    if constexpr (wants_answer) {
      Reader answer(argv[3], "answer", CheckerExit::jury_failure);
      interact(input, solution, answer);
    } else {
      interact(input, solution);
    }
  });
  return static_cast<int>(CheckerExit::accepted);
}

/// Calls `check(input, output, answer)` with a Reader for each file, and gives main's result. If `check`
/// returns, the output is accepted unless some of it is left over. An exception is a jury failure.
template <class Check>
int run_checker(int argc, const char* const* argv, Check check) {
  if (argc < 4) jury_failure("usage: checker INPUT OUTPUT ANSWER");
  Reader input(argv[1], "input", CheckerExit::jury_failure);
  Reader output(argv[2], "output", CheckerExit::wrong);
  Reader answer(argv[3], "answer", CheckerExit::jury_failure);
  static_assert(std::is_void_v<decltype(check(input, output, answer))>,
                "a checker returns nothing; it calls gavel::wrong(...) to reject the output");
  detail::open_output = &output;
  detail::blame_jury_for_exceptions("checker", [&] { check(input, output, answer); });
  detail::open_output = nullptr;
  output.expect_end();
  return static_cast<int>(CheckerExit::accepted);
}

}  // namespace gavel
