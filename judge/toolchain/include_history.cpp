#include "judge/toolchain/include_history.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <sstream>
#include <string_view>
#include <utility>

namespace gavel {
namespace {

constexpr std::size_t kRememberedPrograms = 60;
constexpr std::size_t kRememberedSets = 24;
/// A lighter set is read about as quickly as its precompiled form.
constexpr int kLightestSet = 10;

HeaderSet set_of_words(const std::string& text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

/// Roughly what each header adds to a compile, beside the others that programs usually have.
const std::map<std::string, int>& header_weights() {
  static const std::map<std::string, int> weights = [] {
    std::map<std::string, int> all;
    for (const auto& [weight, names] : {
             std::pair{30, "iostream regex"},
             {10,
              "algorithm complex fstream functional future iomanip istream memory ostream random sstream "
              "string thread valarray ranges"},
             {4,
              "array bitset chrono cmath deque forward_list iterator list map math.h mutex numeric optional "
              "queue set span stack string_view tuple unordered_map unordered_set variant vector"},
             {0,
              "assert.h atomic bit cassert cctype cerrno cfenv cfloat cinttypes climits clocale compare "
              "concepts "
              "csignal cstdarg cstddef cstdint cstdio cstdlib cstring ctime ctype.h cwchar cwctype exception "
              "float.h initializer_list inttypes.h ios iosfwd limits limits.h locale new numbers stddef.h "
              "stdexcept stdint.h stdio.h stdlib.h streambuf string.h time.h type_traits typeinfo utility"},
         }) {
      for (const std::string& name : set_of_words(names)) all[name] = weight;
    }
    return all;
  }();
  return weights;
}

int weight_of(const HeaderSet& set) {
  int weight = 0;
  for (const std::string& header : set) {
    if (const auto found = header_weights().find(header); found != header_weights().end())
      weight += found->second;
  }
  return weight;
}

bool is_part_of(const HeaderSet& part, const HeaderSet& whole) { return std::ranges::includes(whole, part); }

void append_recent(std::vector<HeaderSet>& sets, const HeaderSet& set, std::size_t most) {
  if (sets.size() >= most) sets.erase(sets.begin());
  sets.push_back(set);
}

}  // namespace

HeaderSet standard_headers_leading(const Words& includes) {
  return {includes.begin(), std::ranges::find_if_not(includes, [](const std::string& name) {
            return header_weights().contains(name);
          })};
}

IncludeHistory::IncludeHistory(const Words& stored) {
  for (const std::string& field : stored)
    (field.starts_with('+') ? precompiled_ : programs_).push_back(set_of_words(field.substr(1)));
}

Words IncludeHistory::fields() const {
  Words stored;
  for (const auto& [mark, sets] : {std::pair{"+", &precompiled_}, {"-", &programs_}}) {
    for (const HeaderSet& set : *sets) {
      std::string& field = stored.emplace_back(mark);
      for (const std::string& header : set) field += " " + header;
    }
  }
  return stored;
}

std::optional<HeaderSet> IncludeHistory::best_for(const HeaderSet& program) const {
  std::optional<HeaderSet> best;
  for (const HeaderSet& set : precompiled_) {
    if (is_part_of(set, program) && (!best || weight_of(set) > weight_of(*best))) best = set;
  }
  return best;
}

std::optional<HeaderSet> IncludeHistory::add_program(const HeaderSet& program, std::size_t compiles) {
  if (weight_of(program) < kLightestSet) return std::nullopt;
  append_recent(programs_, program, kRememberedPrograms);
  std::vector<int> saved_already;
  std::set<HeaderSet> candidates;
  for (const HeaderSet& other : programs_) {
    saved_already.push_back(weight_of(best_for(other).value_or(HeaderSet())));
    HeaderSet common;
    std::ranges::set_intersection(program, other, std::inserter(common, common.end()));
    candidates.insert(std::move(common));
  }
  std::optional<HeaderSet> best;
  int most_profit = -1;
  for (const HeaderSet& set : candidates) {
    const int weight = weight_of(set);
    int profit = -weight * static_cast<int>(compiles);
    for (std::size_t index = 0; index < programs_.size(); ++index) {
      if (is_part_of(set, programs_[index])) profit += std::max(0, weight - saved_already[index]);
    }
    if (weight < kLightestSet || profit <= most_profit) continue;
    best = set;
    most_profit = profit;
  }
  // So a set that cannot be made, or does not stay in the cache, is not tried again for each program.
  if (best) std::erase_if(programs_, [&](const HeaderSet& other) { return is_part_of(*best, other); });
  return best;
}

void IncludeHistory::add_precompiled(const HeaderSet& set) {
  remove_precompiled(set);
  append_recent(precompiled_, set, kRememberedSets);
}

void IncludeHistory::remove_precompiled(const HeaderSet& set) { std::erase(precompiled_, set); }

}  // namespace gavel
