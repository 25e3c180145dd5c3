#include "generators/input/sample/sampler.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <vector>

#include "generators/input/sample/field_roles.hpp"
#include "generators/input/sample/sampling_walker.hpp"

namespace gavel::input {
namespace {

/// No case of a stress test is larger, whatever the description allows.
constexpr std::uint64_t kLargestSize = 20'000'000;
constexpr Int kLargestCap = Int{1} << 62;

/// Says which sizes grow with a case. With kAll, all of them do. With kOnly, only the `chosen` one does. With
/// kMostly, the others grow logarithmically beside it. With kAllBut, all but the chosen one grow.
struct SizeMix {
  enum class Kind { kAll, kOnly, kMostly, kAllBut };

  Int cap_of(const Field& size, Int cap) const {
    if (kind == Kind::kAll || (&size == chosen) != (kind == Kind::kAllBut)) return cap;
    return std::min<Int>(cap,
                         kind == Kind::kMostly ? 1 + std::bit_width(static_cast<std::uint64_t>(cap)) / 3 : 1);
  }

  Kind kind = Kind::kAll;
  const Field* chosen = nullptr;
  std::uint64_t largest = 0;  ///< The number of values in its largest case.
  std::vector<Int> caps;      ///< The cap for each SizeStep, or -1 until it is needed.
};

/// Estimates the number of values in the largest input under some caps, by going through one row of each
/// loop.
class SizeEstimator {
 public:
  SizeEstimator(const Grammar& grammar, const FieldRoles& roles, const SamplingPlan& plan)
      : grammar_(grammar),
        roles_(roles),
        state_(grammar),
        hints_(grammar),
        picker_(grammar, state_, hints_, plan, nullptr) {}

  std::uint64_t estimate(const SizeMix& mix, Int cap) {
    for (const Field* size : roles_.sizes())
      hints_[*size] = {.draw = Draw::kHighest, .cap = mix.cap_of(*size, cap)};
    picker_.random = Random(0);
    return static_cast<std::uint64_t>(std::min<Int>(estimate(grammar_.top), kLargestCap));
  }

 private:
  Int estimate(const Nodes& nodes) {
    Int total = 0;
    Int largest_branch = 0;
    for (const Node* node : nodes) {
      if (node->kind == NodeKind::kField) total += pick_largest(node->as<Field>());
      if (node->kind == NodeKind::kLoop) total += estimate_loop(node->as<Loop>());
      if (node->kind == NodeKind::kBranch)
        largest_branch = std::max(largest_branch, estimate(node->as<Block>().body));
      if (node->kind == NodeKind::kAggregate) state_[*node].value = evaluate(node->as<Aggregate>().term);
      if (node->kind == NodeKind::kCounter && node->as<Counter>().role == Counter::Role::kNumber)
        state_[*node->as<Counter>().target].value = evaluate(node->as<Counter>().value);
    }
    return std::min(total + largest_branch, kLargestCap);
  }

  Int evaluate(const Expr* expr) {
    const Int value = state_.evaluate(expr);
    state_.fault = nullptr;
    return value;
  }

  Int pick_largest(const Field& field) {
    const Range bounds{evaluate(field.lower), evaluate(field.upper)};
    const ValuePicker::Candidates candidates = picker_.candidates(field, bounds);
    Int value = bounds.low;
    if (!candidates.possible.empty())
      value =
          picker_.choose(field, candidates, candidates.preferred.high).value_or(candidates.preferred.high);
    state_[field].value = value;
    if (field.stored) state_.store(field, value);
    if (roles_.is_extent(field)) return std::max<Int>(value, 1);
    return field.type == Field::Type::kLength ? 0 : 1;
  }

  Int estimate_loop(const Loop& loop) {
    const Int count = std::clamp<Int>(evaluate(loop.count), 0, kLargestCap);
    const Int start = evaluate(loop.start);
    // Vertices count even if no edge names them, since a solution spends time on them.
    const Int vertices = loop.graph ? std::clamp<Int>(evaluate(loop.graph->vertices), 0, kLargestCap) : 0;
    state_[loop] = {start, start, static_cast<std::size_t>(count), 0};
    for (const Aggregate* aggregate : loop.aggregates) state_[*aggregate].value = aggregate->start();
    if (count == 0) return vertices;
    picker_.enter(loop);
    picker_.begin_row(loop);
    const Int row = estimate(loop.body);
    for (const Aggregate* aggregate : loop.aggregates) {
      Int& total = state_[*aggregate].value;
      if (aggregate->op == Op::kAdd) total = (Range{total, total} * Range{count, count}).low;
    }
    return std::min(std::max(count * row, vertices), kLargestCap);
  }

  const Grammar& grammar_;
  const FieldRoles& roles_;
  WalkState state_;
  SamplingHints hints_;
  ValuePicker picker_;
};

/// Rounds a size down, so that caps can be cached. Sizes are exact up to 32, and then have sixteen steps for
/// each doubling.
struct SizeStep {
  explicit SizeStep(std::uint64_t wanted) {
    const int shift = std::max(0, static_cast<int>(std::bit_width(wanted)) - 5);
    index = 16 * shift + (wanted >> shift);
    size = wanted >> shift << shift;
  }

  std::size_t index;
  std::uint64_t size;
};

enum class ValueStyle { kTies, kSmall, kTop, kNearBounds, kAnyMagnitude, kUniform };

}  // namespace

struct Sampler::Impl {
  explicit Impl(Description given)
      : description(std::move(given)),
        grammar(description.grammar()),
        roles(grammar),
        hints(grammar),
        walker(grammar, hints),
        estimator(grammar, roles, walker.plan()) {
    mixes.emplace_back();
    for (const Field* size : roles.sizes()) {
      for (const auto kind : {SizeMix::Kind::kOnly, SizeMix::Kind::kMostly, SizeMix::Kind::kAllBut}) {
        if (roles.sizes().size() > 1) mixes.push_back({kind, size});
      }
    }
    each_loop(grammar, [&](const Loop& loop) {
      if (loop.graph) graphs.push_back(&loop);
      if (loop.geometry) geometries.emplace_back(&loop, shape_names(*loop.geometry));
    });
    measure();
    prove_possible();
  }

  void measure() {
    smallest = largest = std::clamp<std::uint64_t>(estimator.estimate(mixes[0], 1), 1, kLargestSize);
    for (SizeMix& mix : mixes) {
      mix.largest = estimator.estimate(mix, kLargestCap);
      largest = std::max(largest, mix.largest);
    }
    fits_whole = largest <= kLargestSize;
    largest = std::min(largest, kLargestSize);
    if (!roles.sizes().empty()) return;
    // Without sizes, only large values can make a solution slow. Each step of size then allows one more bit
    // in the values.
    for (const Field* field : grammar.fields) {
      const auto span =
          static_cast<std::uint64_t>(std::min<UInt>(roles.hull(*field).span() >> kFirstBits, UINT64_MAX));
      largest = std::max<std::uint64_t>(largest, smallest + std::bit_width(span));
    }
  }

  void prove_possible() {
    for (const Int cap : {Int{1}, Int{8}, Int{1000}}) {
      for (const Field* size : roles.sizes()) hints[*size].cap = cap;
      if (walker.generate(cap == 1000 ? SamplingWalker::kMaxWaste : 10'000)) return;
    }
    Diagnostic why_not = walker.why_not();
    // An equation between large numbers holds for hardly any of them, but it may well for small ones.
    for (const Field* field : grammar.fields)
      hints[*field] = roles.is_size(*field) ? SamplingHint{.cap = 3} : SamplingHint{.window = 3};
    if (!walker.generate(10'000)) throw UserError(std::move(why_not));
  }

  /// The largest cap that keeps a case within `size`.
  Int cap_for(SizeMix& mix, std::uint64_t size) {
    if (size >= largest && fits_whole) return kLargestCap;
    const SizeStep step(std::min(size, largest));
    if (mix.caps.size() <= step.index) mix.caps.resize(step.index + 1, -1);
    Int& cap = mix.caps[step.index];
    if (cap >= 0) return cap;
    Range open{1, std::max<Int>(step.size, 1)};
    while (open.low < open.high) {
      const Int middle = (open.low + open.high + 1) / 2;
      open = estimator.estimate(mix, middle) <= step.size ? Range{middle, open.high}
                                                          : Range{open.low, middle - 1};
    }
    return cap = open.low;
  }

  template <class Family, std::size_t N>
  Family any_shape(const ShapeName<Family> (&table)[N]) {
    return table[walker.random().below(N)].shape;
  }

  ValueStyle any_style() {
    return walker.random().pick({ValueStyle::kTies, ValueStyle::kTies, ValueStyle::kSmall, ValueStyle::kSmall,
                                 ValueStyle::kTop, ValueStyle::kNearBounds, ValueStyle::kAnyMagnitude,
                                 ValueStyle::kUniform});
  }

  SamplingHint hint_for(const Field& field, ValueStyle style, std::uint64_t size) {
    Random& random = walker.random();
    // Indices and kinds of query are usually drawn uniformly, so that they cover all places and kinds.
    if ((roles.is_position(field) || field.type == Field::Type::kWord) && random.chance(3, 4))
      style = ValueStyle::kUniform;
    SamplingHint hint;
    if (style == ValueStyle::kTies || style == ValueStyle::kTop) hint.window = 2 + random.below(3);
    if (style == ValueStyle::kSmall) hint.window = 4 + random.below(2 * size + 16);
    hint.window_at_top = style == ValueStyle::kTop;
    if (style == ValueStyle::kNearBounds) hint.draw = Draw::kNearBounds;
    if (style == ValueStyle::kAnyMagnitude) hint.draw = Draw::kAnyMagnitude;
    if (roles.sizes().empty() && size < largest && (hint.window == 0 || hint.window_at_top)) {
      hint.window = Int{1} << std::min<std::uint64_t>(kFirstBits + size - std::min(size, smallest), 100);
      hint.window_at_top = false;
    }
    if (has_sets && field.type == Field::Type::kWord && field.scope != nullptr && random.chance(1, 4)) {
      // A set grows large only in a stretch of queries that has few erasures.
      for (int phases = random.integer(2, 4); phases > 0; --phases)
        hint.phases.push_back(random.below(field.words.size()));
    }
    if (field.scope == nullptr || !random.chance(1, 4)) return hint;
    if (FieldRoles::is_parent(field)) {
      hint.shape = any_shape(kTreeShapes);
    } else if (field.type == Field::Type::kLetter && !field.distinct) {
      hint.shape = any_shape(kStringShapes);
    } else {
      hint.shape = any_shape(kArrayShapes);
    }
    return hint;
  }

  void make_hints(std::uint64_t size) {
    Random& random = walker.random();
    const std::size_t drawn = random.chance(1, 2) ? 0 : random.below(mixes.size());
    // A mix that cannot grow, such as many edges on one vertex, would waste the case.
    SizeMix& mix = mixes[mixes[drawn].largest > 2 * smallest ? drawn : 0];
    const Int cap = cap_for(mix, size);
    // Usually all fields share one style, since values that are compared with each other should be alike.
    const ValueStyle style = any_style();
    const bool shared = random.chance(2, 3);
    for (const Field* field : grammar.fields) {
      if (roles.is_size(*field)) {
        hints[*field] = {.draw = random.chance(1, 2) ? Draw::kHighest : Draw::kUniform,
                         .cap = mix.cap_of(*field, cap)};
      } else if (!field->vertex) {
        hints[*field] = hint_for(*field, shared ? style : any_style(), size);
      }
    }
    for (const Loop* loop : graphs) {
      hints[*loop].shape = random.chance(1, 2) ? Shape()
                           : loop->graph->tree ? Shape(any_shape(kTreeShapes))
                                               : Shape(any_shape(kGraphShapes));
    }
    for (const auto& [loop, shapes] : geometries)
      hints[*loop].shape =
          random.chance(1, 2)
              ? Shape()
              : Shape(find_shape(kGeometryShapes, random.pick(shapes)).value_or(GeometryShape::kRandom));
  }

  static constexpr int kFirstBits = 4;

  Description description;
  const Grammar& grammar;
  FieldRoles roles;
  SamplingHints hints;
  SamplingWalker walker;
  SizeEstimator estimator;
  std::vector<SizeMix> mixes;
  std::vector<const Loop*> graphs;
  std::vector<std::pair<const Loop*, std::vector<std::string>>> geometries;  ///< Each with its shapes.
  std::uint64_t smallest = 1;
  std::uint64_t largest = 1;
  bool fits_whole = true;
  bool has_sets = std::ranges::any_of(grammar.fields,
                                      [](const Field* field) { return field->membership.set != nullptr; });
};

Sampler::Sampler(const Description& description, const StopCondition& stop) {
  const StopScope scope(stop);
  state_ = std::make_unique<Impl>(description);
}

Sampler::Sampler(Sampler&&) noexcept = default;
Sampler& Sampler::operator=(Sampler&&) noexcept = default;
Sampler::~Sampler() = default;

bool Sampler::append(std::string& out, std::uint64_t seed, std::uint64_t size, const StopCondition& stop) {
  size = std::min(size, kLargestSize);
  state_->walker.random() = Random(seed);
  try {
    const StopScope scope(stop);
    state_->make_hints(size);
    if (!state_->walker.generate(500 + 4 * size)) return false;
  } catch (const Stopped&) {
    return false;
  }
  out += state_->walker.text();
  return true;
}

std::uint64_t Sampler::smallest_size() const { return state_->smallest; }
std::uint64_t Sampler::largest_size() const { return state_->largest; }

}  // namespace gavel::input
