#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generators/input/sample/columns.hpp"
#include "generators/input/sample/value_picker.hpp"
#include "generators/input/sample/writing_walker.hpp"

namespace gavel::input {

/// Makes random inputs. What cannot be met by construction is retried: first a value, then a row of the
/// innermost loop, then the whole input.
class SamplingWalker final : public WritingWalker {
 public:
  /// How many values may be thrown away before a description is taken to be impossible. That is usually a
  /// fraction of a second.
  static constexpr std::uint64_t kMaxWaste = 3'000'000;

  /// The pins in `hints` must not change after this. Their other members may change between inputs.
  SamplingWalker(const Grammar& grammar, const SamplingHints& hints);

  Random& random() { return picker_.random; }
  const SamplingPlan& plan() const { return plan_; }

  /// Makes the input that text() then holds, giving up once about `max_waste` values have been thrown away.
  bool generate(std::uint64_t max_waste);
  /// Why generate() gave up.
  Diagnostic why_not();

  /// Hands text to `sink` as it is made, so that text() holds only the last part. Text cannot be taken back,
  /// so plan().is_certain() must hold.
  void stream_to(const Sink& sink) { sink_ = &sink; }
  std::string take_text();

 private:
  bool value(const Field& field, const Range& allowed, Int& result) override;
  bool enter(const Loop& loop) override;
  bool row(const Loop& loop) override;
  std::size_t bulk(const Loop& loop, const Range& bounds) override;

  bool choose(const Field& field, const Range& allowed, Int& result);
  bool fill(const Field& field, ValuePicker::Candidates candidates);
  Int suggested_value(const Field& field, const Range& possible);
  bool has_too_many_empty_rows(const Loop& loop);
  std::optional<Int> from_strings(const Field& field, const Range& possible, Int drawn);
  bool enter_geometry(const Loop& loop);
  std::optional<Int> from_set(const Field& field, const ValuePicker::Candidates& candidates, Int drawn,
                              bool shaped);
  bool enter_graph(const Loop& loop);
  void enter_distinct_rows(const Loop& loop);
  bool retried_row(const Loop& loop);
  template <class Next>
  void write_run(const Loop& loop, std::size_t count, const Next& next);
  /// The number of bytes made so far, not counting those in the writer's buffer.
  std::size_t written() const { return sent_ + text_.size(); }
  void project_size(const Loop& loop);
  void expect_bytes(const Node& node, UInt bytes);
  void reserve(std::size_t bytes);
  void drain();

  const SamplingHints& hints_;
  SamplingPlan plan_;
  ValuePicker picker_;
  Columns columns_;
  /// For each loop, written() at the last row whose number was a power of two.
  std::vector<std::size_t> marks_;
  std::vector<NodeState> saved_;  ///< A stack of the states to restore if a row is drawn again.
  MemberSet::Member drawn_pair_;  ///< The member of a set of pairs whose first field was drawn last.
  const std::string* drawn_string_ =
      nullptr;  ///< The member of a set that the present string copies, if any.
  const Sink* sink_ = nullptr;
  std::size_t sent_ = 0;
  std::uint64_t max_waste_ = 0;
  std::uint64_t wasted_ = 0;
  std::uint64_t rows_ = 0;
};

}  // namespace gavel::input
