#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Compares the names of people, problems and files as a reader does, whatever their case, accents and
/// separators.
namespace gavel {

/// A run of letters, or a run of digits.
struct NameWord {
  std::string text;       ///< In lower case and without accents or leading zeros.
  std::size_t begin = 0;  ///< Where it stands in the name.
  std::size_t end = 0;
};

/// "TwoSum_02" has the words "two", "sum" and "2".
std::vector<NameWord> words_of_name(std::string_view name);

/// The words with nothing between them, but for a dot between two numbers.
std::string joined_words(std::span<const NameWord> words);

/// The same for "two-sum", "TwoSum" and "twosum".
inline std::string name_key(std::string_view name) { return joined_words(words_of_name(name)); }

/// Neighbouring words of a name.
struct WordRun {
  std::size_t begin = 0;  ///< In bytes.
  std::size_t end = 0;
  std::string key;
};

/// Every such run in `name`.
std::vector<WordRun> word_runs(std::string_view name);

/// `name` in lower case and in Unicode's composed form, with its accents. Bytes that are not UTF-8 stay as
/// they are.
std::string case_folded(std::string_view name);

}  // namespace gavel
