#pragma once

#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "generators/input/vary/variator.hpp"

namespace gavel::input {

/// A fixed list of short inputs, the most telling first. In each, one variable has a bound, a small value, a
/// number of the dictionary, or a power or its neighbour, and all other numbers are at their least or their
/// greatest. A slow program, which gets few random cases, still meets these.
class BoundarySweep {
 public:
  /// `base` is a short valid input, whose values are replaced.
  BoundarySweep(const Editor& editor, std::string_view base, const Dictionary& dictionary);

  std::size_t size() const { return steps_.size(); }

  /// Appends the input at one place in the list. Returns false if the description rules it out.
  bool append(Editor& editor, std::size_t index, std::string& out) const;

 private:
  enum class Others : bool { least, greatest };
  struct Step {
    Others others;
    const Field* field = nullptr;
    Int value = 0;
  };

  void add(const Editor& editor, Others others, const std::vector<Int>& values);

  InputTable base_;
  std::vector<Step> steps_;
  std::set<std::tuple<bool, std::size_t, Int>> listed_;
};

}  // namespace gavel::input
