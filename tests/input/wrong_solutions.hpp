#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <utility>
#include <vector>

/// Small solutions, each with a typical contestant's mistake that `wrong` switches on.
namespace gavel::input::wrong_solutions {

using Long = long long;
using Longs = std::vector<Long>;
using In = std::istream;

template <class T = Long>
T next(In& in) {
  T value{};
  in >> value;
  return value;
}

inline Longs several(In& in, Long count) {
  Longs values(count);
  for (Long& value : values) in >> value;
  return values;
}

inline Longs counted(In& in) { return several(in, next(in)); }
inline Long narrowed(Long value, bool wrong) { return wrong ? static_cast<std::int32_t>(value) : value; }

inline Long sum_in_int(In& in, bool wrong) {
  const Longs a = counted(in);
  return narrowed(std::accumulate(a.begin(), a.end(), 0LL), wrong);
}

inline Long drop_in_int(In& in, bool wrong) {
  Long peak = 0, best = 0;
  for (const Long value : counted(in)) {
    peak = std::max(peak, narrowed(value, wrong));
    best = std::min(best, narrowed(value, wrong) - peak);
  }
  return best;
}

inline Long best_subarray_from_zero(In& in, bool wrong) {
  Long best = wrong ? 0 : INT64_MIN, here = 0;
  for (const Long value : counted(in)) best = std::max(best, here = std::max(here + value, value));
  return best;
}

inline Long rising_subsequence_with_ties(In& in, bool wrong) {
  Longs tails;
  for (const Long value : counted(in)) {
    const auto at = std::lower_bound(tails.begin(), tails.end(), value + (wrong ? 1 : 0));
    at == tails.end() ? tails.push_back(value) : void(*at = value);
  }
  return static_cast<Long>(tails.size());
}

inline Long no_neighbours_by_parity(In& in, bool wrong) {
  Long sums[2] = {}, with = 0, without = 0, i = 0;
  for (const Long value : counted(in)) {
    sums[i++ % 2] += value;
    with = std::exchange(without, std::max(with, without)) + value;
  }
  return wrong ? std::max(sums[0], sums[1]) : std::max(with, without);
}

inline Long window_misses_the_last(In& in, bool wrong) {
  const Long n = next(in), k = next(in);
  const Longs a = several(in, n);
  Long sum = std::accumulate(a.begin(), a.begin() + k, 0LL), best = sum;
  for (Long i = k; i < n - (wrong ? 1 : 0); ++i) best = std::max(best, sum += a[i] - a[i - k]);
  return best;
}

inline Long knapsack_by_largest_first(In& in, bool wrong) {
  const Long n = next(in), capacity = next(in);
  Longs a = several(in, n);
  std::sort(a.rbegin(), a.rend());
  std::set<Long> sums = {0};
  for (const Long weight : a) {
    for (const Long sum : wrong ? std::set<Long>{*sums.rbegin()} : sums) {
      if (sum + weight <= capacity) sums.insert(sum + weight);
    }
  }
  return *sums.rbegin();
}

inline Long two_heaps_greedily(In& in, bool wrong) {
  Longs a = counted(in);
  std::sort(a.rbegin(), a.rend());
  std::set<Long> gaps = {0};
  for (const Long value : a) {
    std::set<Long> after;
    for (const Long gap : gaps)
      after.insert({std::abs(gap - value), wrong ? std::abs(gap - value) : gap + value});
    gaps = after;
  }
  return *gaps.begin();
}

inline Long intervals_by_start(In& in, bool wrong) {
  std::vector<std::pair<Long, Long>> spans(next(in));
  for (auto& [l, r] : spans) in >> l >> r;
  std::sort(spans.begin(), spans.end(), [&](auto a, auto b) { return wrong ? a < b : a.second < b.second; });
  Long taken = 0, end = 0;
  for (const auto& [l, r] : spans) {
    if (l > end) ++taken, end = r;
  }
  return taken;
}

inline Long swaps_by_misplaced_pairs(In& in, bool wrong) {
  Longs p = counted(in);
  Long misplaced = 0, swaps = 0;
  for (std::size_t i = 0; i < p.size(); ++i) misplaced += p[i] != static_cast<Long>(i) + 1 ? 1 : 0;
  for (std::size_t i = 0; i < p.size(); ++i) {
    for (; p[i] != static_cast<Long>(i) + 1; ++swaps) std::swap(p[i], p[p[i] - 1]);
  }
  return wrong ? (misplaced + 1) / 2 : swaps;
}

inline Long order_by_longest_cycle(In& in, bool wrong) {
  Longs p = counted(in);
  Long order = 1;
  for (std::size_t i = 0; i < p.size(); ++i) {
    Long length = 1;
    for (; p[i] != static_cast<Long>(i) + 1; ++length) std::swap(p[i], p[p[i] - 1]);
    order = wrong ? std::max(order, length) : std::lcm(order, length) % 1'000'000'007;
  }
  return order;
}

inline Long palindromes_of_odd_length(In& in, bool wrong) {
  const auto s = next<std::string>(in);
  const auto n = static_cast<Long>(s.size());
  Long best = 0;
  for (Long centre = 0; centre < 2 * n; centre += wrong ? 2 : 1) {
    for (Long l = centre / 2, r = (centre + 1) / 2; l >= 0 && r < n && s[l] == s[r]; --l, ++r)
      best = std::max(best, r - l + 1);
  }
  return best;
}

inline Long search_without_going_back(In& in, bool wrong) {
  const auto text = next<std::string>(in), pattern = next<std::string>(in);
  if (!wrong) return text.find(pattern) != std::string::npos;
  std::size_t matched = 0;
  for (const char c : text) {
    matched = c == pattern[matched] ? matched + 1 : c == pattern[0] ? 1 : 0;
    if (matched == pattern.size()) return 1;
  }
  return 0;
}

inline Long depth_by_longest_run(In& in, bool wrong) {
  Long depth = 0, best = 0;
  for (const char c : next<std::string>(in))
    best = std::max(best, depth = c == '(' ? depth + 1 : wrong ? 0 : depth - 1);
  return best;
}

struct Network {
  Network(In& in, Long n, Long m, bool weighted, bool directed = false) : arcs(n) {
    while (m-- > 0) {
      const Long u = next(in) - 1, v = next(in) - 1, weight = weighted ? next(in) : 1;
      arcs[u].emplace_back(v, weight);
      if (!directed) arcs[v].emplace_back(u, weight);
    }
  }

  /// Gives -1 for a vertex that cannot be reached. Unless `exact`, the first path found to a vertex is kept.
  Longs distances(Long source, bool exact = true) const {
    Longs distance(arcs.size(), -1), queue = {source};
    distance[source] = 0;
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const auto& [v, weight] : arcs[queue[i]]) {
        if (distance[v] >= 0 && !(exact && distance[queue[i]] + weight < distance[v])) continue;
        distance[v] = distance[queue[i]] + weight;
        queue.push_back(v);
      }
    }
    return distance;
  }

  std::vector<std::vector<std::pair<Long, Long>>> arcs;
};

inline Network tree(In& in, bool weighted) {
  const Long n = next(in);
  return {in, n, n - 1, weighted};
}

inline Network graph(In& in, bool weighted, bool directed = false) {
  const Long n = next(in);
  return {in, n, next(in), weighted, directed};
}

inline Long diameter_from_the_root(In& in, bool wrong) {
  const Network t = tree(in, false);
  Longs distance = t.distances(0);
  if (!wrong) distance = t.distances(std::max_element(distance.begin(), distance.end()) - distance.begin());
  return *std::max_element(distance.begin(), distance.end());
}

inline Long depth_in_int(In& in, bool wrong) {
  const Longs distance = tree(in, true).distances(0);
  return narrowed(*std::max_element(distance.begin(), distance.end()), wrong);
}

inline Long independent_set_by_levels(In& in, bool wrong) {
  const Long n = next(in);
  const Longs parent = several(in, n - 1);
  Longs depth(n), taken(n, 1);
  Long odd = 0;
  for (Long v = 1; v < n; ++v) odd += (depth[v] = depth[parent[v - 1] - 1] + 1) % 2;
  for (Long v = n - 1; v > 0; --v) taken[parent[v - 1] - 1] &= 1 - taken[v];
  return wrong ? std::max(odd, n - odd) : std::accumulate(taken.begin(), taken.end(), 0LL);
}

inline Long shortest_path_by_hops(In& in, bool wrong) { return graph(in, true).distances(0, !wrong).back(); }

inline Long bipartite_in_one_component(In& in, bool wrong) {
  const Network g = graph(in, false);
  Longs side(g.arcs.size(), -1);
  for (std::size_t source = 0; source < (wrong ? 1 : side.size()); ++source) {
    if (side[source] >= 0) continue;
    side[source] = 0;
    for (Longs stack = {static_cast<Long>(source)}; !stack.empty();) {
      const Long u = stack.back();
      stack.pop_back();
      for (const auto& arc : g.arcs[u]) {
        if (side[arc.first] == side[u]) return 0;
        if (side[arc.first] < 0) side[arc.first] = 1 - side[u], stack.push_back(arc.first);
      }
    }
  }
  return 1;
}

inline Long longest_path_in_number_order(In& in, bool wrong) {
  const Network g = graph(in, false, true);
  Longs length(g.arcs.size());
  for (bool changed = true; changed; changed &= !wrong) {
    changed = false;
    for (std::size_t u = 0; u < length.size(); ++u) {
      for (const auto& arc : g.arcs[u]) {
        if (length[arc.first] <= length[u]) length[arc.first] = length[u] + 1, changed = true;
      }
    }
  }
  return *std::max_element(length.begin(), length.end());
}

inline Long digest(Long so_far, Long answer) {
  return (so_far * 31 + answer % 1'000'000'007) % 1'000'000'007;
}

inline Long range_maximum_of_the_ends(In& in, bool wrong) {
  const Long n = next(in), q = next(in);
  const Longs a = several(in, n);
  Long all = 0;
  for (Long i = 0; i < q; ++i) {
    const Long l = next(in) - 1, r = next(in) - 1;
    all = digest(all, wrong ? std::max(a[l], a[r]) : *std::max_element(&a[l], &a[r] + 1));
  }
  return all;
}

inline Long update_forgets_the_value(In& in, bool wrong) {
  const Long n = next(in), q = next(in);
  Longs a = several(in, n), sums = a;
  Long all = 0;
  for (Long i = 0; i < q; ++i) {
    const Long kind = next(in), x = next(in) - 1, y = next(in);
    if (kind == 2) all = digest(all, std::accumulate(&sums[x], sums.data() + y, 0LL));
    if (kind == 1) sums[x] += y - a[x];
    if (kind == 1 && !wrong) a[x] = y;
  }
  return all;
}

inline Long erase_takes_all_copies(In& in, bool wrong) {
  std::multiset<Long> set;
  Long all = 0;
  for (Long q = next(in); q > 0; --q) {
    if (next<std::string>(in) == "add") {
      set.insert(next(in));
    } else if (!set.empty()) {
      all = digest(all, *set.begin());
      wrong ? void(set.erase(*set.begin())) : void(set.erase(set.begin()));
    }
  }
  return all;
}

inline Long counts_kept_between_cases(In& in, bool wrong) {
  std::map<Long, Long> counts;
  Long all = 0;
  for (Long t = next(in); t > 0; --t) {
    if (!wrong) counts.clear();
    Long most = 0;
    for (const Long value : counted(in)) most = std::max(most, ++counts[value]);
    all = digest(all, most);
  }
  return all;
}

inline Long stale_element_past_the_end(In& in, bool wrong) {
  Longs buffer;
  Long all = 0;
  for (Long t = next(in); t > 0; --t) {
    const Longs a = counted(in);
    if (!wrong) buffer.clear();
    buffer.resize(std::max(buffer.size(), a.size() + 1));
    std::copy(a.begin(), a.end(), buffer.begin());
    for (std::size_t i = 0; i < a.size(); ++i) all = digest(all, buffer[i] > buffer[i + 1] ? 1 : 0);
  }
  return all;
}

inline Long maze_only_down_and_right(In& in, bool wrong) {
  const Long n = next(in), m = next(in);
  std::vector<std::string> g(n);
  for (std::string& row : g) in >> row;
  Long reached = 0;
  for (std::vector<std::pair<Long, Long>> stack = {{0, 0}}; !stack.empty();) {
    const auto [r, c] = stack.back();
    stack.pop_back();
    if (r < 0 || c < 0 || r >= n || c >= m || std::exchange(g[r][c], '#') == '#') continue;
    ++reached;
    stack.insert(stack.end(), {{r + 1, c}, {r, c + 1}});
    if (!wrong) stack.insert(stack.end(), {{r - 1, c}, {r, c - 1}});
  }
  return reached;
}

struct Fault {
  const char* name;
  Long (*solve)(In&, bool);
  const char* description;
  std::size_t tokens;      ///< in the smallest input that shows it
  std::size_t characters;  ///< in that input, if it has strings; else 0
};

inline const std::vector<Fault>& faults() {
  constexpr const char* kArray = "int n 1..10^5; int a[n] 1..10^9";
  constexpr const char* kCases =
      "int t 1..10^4; repeat t { int n 1..10^5; int a[n] 1..10^9 }; require sum(n) <= 2*10^5";
  static const std::vector<Fault> all = {
      {"SumInInt", sum_in_int, kArray, 4, 0},
      {"SumOfSmallValuesInInt", sum_in_int, "int n 1..10^5; int a[n] 1..10^8", 23, 0},
      {"DropInInt", drop_in_int, "int n 1..99999; int a[n] 0..2^31", 2, 0},
      {"BestSubarrayFromZero", best_subarray_from_zero, "int n 1..10^5; int a[n] -10^9..10^9", 2, 0},
      {"RisingSubsequenceWithTies", rising_subsequence_with_ties, kArray, 3, 0},
      {"NoNeighboursByParity", no_neighbours_by_parity, kArray, 5, 0},
      {"WindowMissesTheLast", window_misses_the_last, "int n 1..10^5, k 1..n; int a[n] 1..10^9", 4, 0},
      {"KnapsackByLargestFirst", knapsack_by_largest_first, "int n 1..100, w 1..1000; int a[n] 1..w", 5, 0},
      {"TwoHeapsGreedily", two_heaps_greedily, "int n 1..30; int a[n] 1..100", 6, 0},
      {"IntervalsByStart", intervals_by_start, "int n 1..10^5; repeat n { int l 1..10^9, r l..10^9 }", 7, 0},
      {"SwapsByMisplacedPairs", swaps_by_misplaced_pairs, "int n 1..10^5; perm p[n]", 5, 0},
      {"OrderByLongestCycle", order_by_longest_cycle, "int n 1..10^5; perm p[n]", 6, 0},
      {"PalindromesOfOddLength", palindromes_of_odd_length, "string s[1..5000] a-z", 1, 3},
      {"SearchWithoutGoingBack", search_without_going_back, "string s[1..10^5] a-z; string p[1..len(s)] a-z",
       2, 9},
      {"DepthByLongestRun", depth_by_longest_run, "string s[2..10^5] \"()\" balanced", 1, 9},
      {"DiameterFromTheRoot", diameter_from_the_root, "int n 1..10^5; tree t[n]", 5, 0},
      {"DepthInInt", depth_in_int, "int n 1..10^5; tree t[n], int w 1..10^9", 10, 0},
      {"IndependentSetByLevels", independent_set_by_levels, "int n 1..10^5; parents p[n]", 6, 0},
      {"ShortestPathByHops", shortest_path_by_hops,
       "int n 2..10^5, m 1..2*10^5; graph g[n, m] simple connected, int w 1..10^9", 11, 0},
      {"BipartiteInOneComponent", bipartite_in_one_component,
       "int n 1..10^5, m 0..2*10^5; graph g[n, m] simple", 8, 0},
      {"LongestPathInNumberOrder", longest_path_in_number_order,
       "int n 1..10^5, m 0..2*10^5; graph g[n, m] dag simple", 6, 0},
      {"RangeMaximumOfTheEnds", range_maximum_of_the_ends,
       "int n, q 1..10^5; int a[n] 1..10^9; repeat q { int l 1..n, r l..n }", 7, 0},
      {"UpdateForgetsTheValue", update_forgets_the_value,
       "int n, q 1..10^5; int a[n] 1..10^9; repeat q { choice { 1 int p 1..n, x 1..10^9; 2 int l 1..n, r "
       "l..n } }",
       12, 0},
      {"EraseTakesAllCopies", erase_takes_all_copies,
       "int q 1..10^5; var size = 0; repeat q { choice { add int x 1..10^9, size += 1; pop require size > 0, "
       "size -= 1 } }",
       7, 0},
      {"CountsKeptBetweenCases", counts_kept_between_cases, kCases, 5, 0},
      {"StaleElementPastTheEnd", stale_element_past_the_end, kCases, 6, 0},
      {"MazeOnlyDownAndRight", maze_only_down_and_right, "int n, m 1..1000; grid g[n, m] \".#\"", 4, 12},
  };
  return all;
}

}  // namespace gavel::input::wrong_solutions
