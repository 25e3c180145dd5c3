#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace gavel {

/// What the path of a file in a plain folder of tests says about it. People write `1.in` and `1.out`,
/// `input1.txt` and `output1.txt`, `t.in.1` and `t.out.1`, `in/1` and `out/1`, or `01` and `01.a`.
struct TestFileName {
  enum class Role : std::uint8_t {
    unrelated,  ///< A source, a document or the like.
    input,
    answer,
    unmarked,  ///< It has no extension, or one for any data, so it is an input only if an answer fits it.
    unusable,  ///< It is marked as a test, but in a form that Gavel does not read, such as `1.in.gz`.
  };

  Role role = Role::unrelated;
  /// The path with a placeholder for each word that tells inputs from answers. A test's two files have the
  /// same.
  std::string pattern;
  /// The path without those words and without `.txt`, such as "1" for "in/input1.txt".
  std::string name;
  /// Among several answers for one input, the lowest wins: an `.out` beside an `.ans` is someone's output.
  std::size_t rank = 0;
};

/// `relative` is the file's path from the folder of tests.
TestFileName read_test_file_name(const std::filesystem::path& relative);

/// The names that the answer of the input file `name` may have beside it, the likeliest first.
std::vector<std::string> answer_names_for(const std::filesystem::path& name);

}  // namespace gavel
