// Accepts any walk that uses each edge once, and -1 if the answer has no walk either.
#include <gavel/check.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace {

using Edges = std::vector<std::pair<long long, long long>>;

bool has_walk(gavel::Reader& file, long long n, const Edges& sorted_edges) {
  auto from = file.integer(-1, n, "the first vertex");
  if (from == -1) return false;
  Edges walked(sorted_edges.size());
  for (auto& edge : walked) {
    const auto to = file.integer(1, n, "a vertex");
    edge = std::minmax(from, to);
    from = to;
  }
  std::sort(walked.begin(), walked.end());
  if (walked != sorted_edges) file.reject("the walk does not use each edge once");
  return true;
}

void check(gavel::Reader& input, gavel::Reader& output, gavel::Reader& answer) {
  const auto n = input.integer();
  Edges edges(input.integer());
  for (auto& edge : edges) {
    const auto u = input.integer();
    const auto v = input.integer();
    edge = std::minmax(u, v);
  }
  std::sort(edges.begin(), edges.end());
  const bool exists = has_walk(answer, n, edges);
  const bool found = has_walk(output, n, edges);
  if (exists && !found) gavel::wrong("a walk exists");
  if (found && !exists) gavel::jury_failure("the output has a walk, but the answer has none");
}

}  // namespace

int main(int argc, char** argv) { return gavel::run_checker(argc, argv, check); }
