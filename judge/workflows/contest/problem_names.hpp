#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "judge/problem/contest.hpp"
#include "judge/workflows/contest/name_words.hpp"

namespace gavel {

/// What the name of a file or a folder says about its problem.
struct NameMatch {
  std::vector<std::size_t> problems;  ///< Those that it names. Only one alone is of any use.
  std::string rest;                   ///< What else the name holds, such as "ann" in "ann_sum".
  bool is_guess = false;              ///< It rests on an order of the problems that students may not know.

  explicit operator bool() const { return problems.size() == 1; }
  std::size_t problem() const { return problems.front(); }
};

/// Tells which of a contest's problems a name stands for.
class ProblemNames {
 public:
  /// `titles` are those of the problems, if they are known. Throws UserError if two problems go by one name.
  explicit ProblemNames(const Contest& contest, const std::vector<std::string>& titles = {});

  std::size_t size() const { return contest_.problems.size(); }
  const std::string& name_of(std::size_t problem) const { return contest_.problems[problem].name; }

  /// Looks among the words of `stem` for a problem's folder name, alias or title. If it finds several, those
  /// in the name of the `student` do not count.
  NameMatch by_name(std::string_view stem, std::string_view student = {}) const;

  /// Reads `stem` as a letter, such as "B" or "problem_b". If the contest lists its problems and their names
  /// have no numbers, it may be a position too, such as "task2".
  NameMatch by_letter(std::string_view stem) const;

  /// By name, or else by letter.
  NameMatch by_either(std::string_view stem) const;

  bool is_contest_name(std::string_view stem) const { return name_key(stem) == contest_key_; }

 private:
  /// `stem` without the contest's name and without the " (1)" that a browser gives a second download.
  std::string without_padding(std::string_view stem) const;

  const Contest& contest_;
  std::string contest_key_;
  std::map<std::string, std::size_t> names_;
  std::map<std::string, std::size_t> letters_;
  bool takes_positions_ = false;
};

}  // namespace gavel
