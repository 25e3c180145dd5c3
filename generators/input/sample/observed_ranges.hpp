#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "generators/input/language/description.hpp"
#include "generators/input/language/range.hpp"

namespace gavel::input {

/// The values that one variable had in some inputs. A real counts units of its last decimal place, and
/// `number_text(value, decimals)` prints a value of either kind.
struct ObservedRange {
  std::string name;  ///< Such as "n", "a" or "len(s)".
  /// Holds every value that the bounds allow. A `require` or `distinct` can put its ends out of reach.
  Range declared;
  Range seen{kHuge, -kHuge};  ///< The least and the greatest value so far. It is empty before the first.
  int decimals = 0;
  bool is_size = false;  ///< Whether it decides how much input there is, as the n of a[n] does.
};

/// Records how far each number and each free string length of a description got in a series of inputs.
/// Adding an input costs about as much as validating it. Use one for each thread, and merge them.
class ObservedRanges {
 public:
  explicit ObservedRanges(const Description& description);
  ObservedRanges(ObservedRanges&&) noexcept;
  ObservedRanges& operator=(ObservedRanges&&) noexcept;
  ~ObservedRanges();

  /// Returns false, and records nothing, if the input is not valid.
  bool add(std::string_view input);
  /// `other` must be of the same description.
  void merge(const ObservedRanges& other);

  /// In the order of the description. Letters, words and the ends of edges are left out.
  const std::vector<ObservedRange>& variables() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace gavel::input
