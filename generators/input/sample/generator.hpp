#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "generators/input/sample/chooser.hpp"
#include "generators/input/sample/columns.hpp"
#include "generators/input/sample/transcriber.hpp"

namespace gavel::input {

/// Makes random inputs. What cannot be met by construction is retried: first a value, then a row of the
/// innermost loop, then the whole input.
class Generator final : public Transcriber {
 public:
  /// Values that may be thrown away before a description is held to be impossible: a fraction of a second.
  static constexpr std::uint64_t kFullPatience = 3'000'000;

  /// The pins of `wishes` are read now; the rest of them may change between inputs.
  Generator(const Format& format, const Wishes& wishes);

  Random& random() { return chooser_.random; }
  const Plan& plan() const { return plan_; }

  /// Makes the input that text() then holds, giving up once about `patience` values have been thrown away.
  bool generate(std::uint64_t patience);
  /// Why generate() gave up.
  Diagnostic why_not();

  /// Hands text to `sink` as it is made. Only for a plan that is certain; text() holds the last part.
  void stream_to(const Sink& sink) { sink_ = &sink; }
  std::string take_text();

 private:
  bool value(const Field& field, const Range& allowed, Int& result) override;
  bool enter(const Loop& loop) override;
  bool row(const Loop& loop) override;
  std::size_t bulk(const Loop& loop, const Range& bounds) override;

  bool choose(const Field& field, const Range& allowed, Int& result);
  bool fill(const Field& field, Chooser::Room room);
  Int advice(const Field& field, const Range& possible);
  bool has_too_many_empty_rows(const Loop& loop);
  bool enter_graph(const Loop& loop);
  void enter_distinct_rows(const Loop& loop);
  bool retried_row(const Loop& loop);
  template <class Next>
  void write_run(const Loop& loop, std::size_t count, const Next& next);
  /// The bytes made so far, but for those that the writer still holds.
  std::size_t written() const { return sent_ + text_.size(); }
  void project_size(const Loop& loop);
  void expect_bytes(const Node& node, UInt bytes);
  void reserve(std::size_t bytes);
  void drain();

  const Wishes& wishes_;
  Plan plan_;
  Chooser chooser_;
  Columns columns_;
  std::vector<std::size_t> marks_;  ///< for each loop, what was written at its last power of two of rows
  std::vector<Cell> saved_;         ///< the carried cells at the start of each row that may be drawn again
  const Sink* sink_ = nullptr;
  std::size_t sent_ = 0;
  std::uint64_t patience_ = 0;
  std::uint64_t wasted_ = 0;
  std::uint64_t rows_ = 0;
};

}  // namespace gavel::input
