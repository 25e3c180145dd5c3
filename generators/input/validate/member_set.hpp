#pragma once

#include <cstddef>
#include <iterator>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "generators/input/validate/run_set.hpp"

namespace gavel::input {

/// The members of a `set` or a `multiset` during a walk. A member is a pair, whose second part is 0 in a set
/// of single values.
class MemberSet {
 public:
  using Member = std::pair<Int, Int>;

  void clear() {
    entries_.clear();
    listed_.clear();
    runs_.reset();
    ++generation;
  }

  bool contains(const Member& member) const { return entries_.count(member) != 0; }
  /// Each member once, in no particular order.
  const std::vector<Member>& listed() const { return listed_; }
  /// The set must not be empty for these two.
  Int least() const { return entries_.begin()->first.first; }
  Int greatest() const { return entries_.rbegin()->first.first; }

  /// Adds one more copy.
  void insert(const Member& member) {
    Entry& entry = entries_[member];
    if (entry.copies++ > 0) return;
    entry.position = listed_.size();
    listed_.push_back(member);
    if (runs_) runs_->insert(member.first);
  }

  /// Removes one copy, which must be there.
  void erase(const Member& member) {
    const auto found = entries_.find(member);
    if (--found->second.copies > 0) return;
    entries_[listed_.back()].position = found->second.position;
    listed_[found->second.position] = listed_.back();
    listed_.pop_back();
    entries_.erase(found);
    if (runs_) runs_->erase(member.first);
  }

  /// The member of `range` that is nearest to `value`. With `first`, it is the second part of a pair that
  /// starts with that.
  std::optional<Int> nearest(Int value, const Range& range, std::optional<Int> first = {}) const {
    const auto next = entries_.lower_bound(first ? Member{*first, value} : Member{value, -kHuge});
    const auto part = [&](const Member& member) -> std::optional<Int> {
      if (!first) return member.first;
      return member.first == *first ? std::optional(member.second) : std::nullopt;
    };
    return nearer(value, next == entries_.begin() ? std::nullopt : part(std::prev(next)->first),
                  next == entries_.end() ? std::nullopt : part(next->first), range);
  }

  /// The same for the values that are not members. It is only for a set of single values.
  std::optional<Int> nearest_absent(Int value, const Range& range) {
    if (!runs_) {
      runs_.emplace();
      for (const Member& member : listed_) runs_->insert(member.first);
    }
    return runs_->nearest_absent(value, range);
  }

  std::size_t generation = 0;  ///< How often it has been cleared.

 private:
  struct Entry {
    std::size_t copies = 0;
    std::size_t position = 0;  ///< Its place in `listed_`.
  };

  std::map<Member, Entry> entries_;
  std::vector<Member> listed_;
  std::optional<RunSet> runs_;  ///< Made when it is first needed, which a validator never does.
};

}  // namespace gavel::input
