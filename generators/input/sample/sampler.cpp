#include "generators/input/sample/sampler.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <vector>

#include "generators/input/sample/generator.hpp"
#include "generators/input/sample/survey.hpp"

namespace gavel::input {
namespace {

/// No case of a stress test is larger, whatever the description allows.
constexpr std::uint64_t kLargestSize = 20'000'000;
constexpr Int kLargestCap = Int{1} << 62;

/// Which sizes grow with the case. With a `chosen` size: it alone; it and the others slowly; all but it.
struct Balance {
  enum class Kind { kAll, kOnly, kMostly, kAllBut };

  Int cap_of(const Field& size, Int cap) const {
    if (kind == Kind::kAll || (&size == chosen) != (kind == Kind::kAllBut)) return cap;
    return std::min<Int>(cap,
                         kind == Kind::kMostly ? 1 + std::bit_width(static_cast<std::uint64_t>(cap)) / 3 : 1);
  }

  Kind kind = Kind::kAll;
  const Field* chosen = nullptr;
  std::uint64_t reach = 0;  ///< the size of its largest case
  std::vector<Int> caps;    ///< for each step of size, or -1 until it is needed
};

/// Estimates the number of values in the largest input under some caps, by going through one row of each
/// loop.
class Scales {
 public:
  Scales(const Format& format, const Survey& survey, const Plan& plan)
      : format_(format),
        survey_(survey),
        state_(format),
        wishes_(format),
        chooser_(format, state_, wishes_, plan, nullptr) {}

  std::uint64_t weigh(const Balance& balance, Int cap) {
    for (const Field* size : survey_.sizes())
      wishes_[*size] = {.draw = Draw::kHighest, .cap = balance.cap_of(*size, cap)};
    chooser_.random = Random(0);
    return static_cast<std::uint64_t>(std::min<Int>(weigh(format_.top), kLargestCap));
  }

 private:
  Int weigh(const Nodes& nodes) {
    Int total = 0;
    Int heaviest_branch = 0;
    for (const Node* node : nodes) {
      if (node->kind == Kind::kField) total += settle(node->as<Field>());
      if (node->kind == Kind::kLoop) total += weigh_loop(node->as<Loop>());
      if (node->kind == Kind::kBranch)
        heaviest_branch = std::max(heaviest_branch, weigh(node->as<Block>().body));
      if (node->kind == Kind::kTally) state_[*node].value = evaluate(node->as<Tally>().term);
      if (node->kind == Kind::kCounter)
        state_[*node->as<Counter>().target].value = evaluate(node->as<Counter>().value);
    }
    return std::min(total + heaviest_branch, kLargestCap);
  }

  Int evaluate(const Expr* expr) {
    const Int value = state_.evaluate(expr);
    state_.fault = nullptr;
    return value;
  }

  Int settle(const Field& field) {
    const Range bounds{evaluate(field.lower), evaluate(field.upper)};
    const Chooser::Room room = chooser_.room(field, bounds);
    Int value = bounds.low;
    if (!room.possible.empty())
      value = chooser_.choose(field, room, room.liked.high).value_or(room.liked.high);
    state_[field].value = value;
    if (field.stored) state_.store(field, value);
    if (survey_.is_extent(field)) return std::max<Int>(value, 1);
    return field.type == Field::Type::kLength ? 0 : 1;
  }

  Int weigh_loop(const Loop& loop) {
    const Int count = std::clamp<Int>(evaluate(loop.count), 0, kLargestCap);
    const Int start = evaluate(loop.start);
    // A solution spends time on vertices that no edge names.
    const Int vertices = loop.graph ? std::clamp<Int>(evaluate(loop.graph->vertices), 0, kLargestCap) : 0;
    state_[loop] = {start, start, static_cast<std::size_t>(count), 0};
    for (const Tally* tally : loop.tallies) state_[*tally].value = tally->start();
    if (count == 0) return vertices;
    chooser_.enter(loop);
    chooser_.begin_row(loop);
    const Int row = weigh(loop.body);
    for (const Tally* tally : loop.tallies) {
      Int& total = state_[*tally].value;
      if (tally->op == Op::kAdd) total = (Range{total, total} * Range{count, count}).low;
    }
    return std::min(std::max(count * row, vertices), kLargestCap);
  }

  const Format& format_;
  const Survey& survey_;
  State state_;
  Wishes wishes_;
  Chooser chooser_;
};

/// Sizes are exact up to 32 and then go in sixteen steps for each doubling.
struct SizeStep {
  explicit SizeStep(std::uint64_t wanted) {
    const int shift = std::max(0, static_cast<int>(std::bit_width(wanted)) - 5);
    index = 16 * shift + (wanted >> shift);
    size = wanted >> shift << shift;
  }

  std::size_t index;
  std::uint64_t size;
};

enum class Theme { kTies, kSmall, kTop, kNearBounds, kAnyMagnitude, kUniform };

}  // namespace

struct Sampler::State {
  explicit State(Description given)
      : description(std::move(given)),
        format(description.format()),
        survey(format),
        wishes(format),
        generator(format, wishes),
        scales(format, survey, generator.plan()) {
    balances.emplace_back();
    for (const Field* size : survey.sizes()) {
      for (const auto kind : {Balance::Kind::kOnly, Balance::Kind::kMostly, Balance::Kind::kAllBut}) {
        if (survey.sizes().size() > 1) balances.push_back({kind, size});
      }
    }
    each_loop(format, [&](const Loop& loop) {
      if (loop.graph) graphs.push_back(&loop);
    });
    measure();
    prove_possible();
  }

  void measure() {
    smallest = largest = std::clamp<std::uint64_t>(scales.weigh(balances[0], 1), 1, kLargestSize);
    for (Balance& balance : balances) {
      balance.reach = scales.weigh(balance, kLargestCap);
      largest = std::max(largest, balance.reach);
    }
    fits_whole = largest <= kLargestSize;
    largest = std::min(largest, kLargestSize);
    if (!survey.sizes().empty()) return;
    // With no sizes, it is the values that make a solution slow: each step of size then allows one more bit.
    for (const Field* field : format.fields) {
      const auto span =
          static_cast<std::uint64_t>(std::min<UInt>(survey.hull(*field).span() >> kFirstBits, UINT64_MAX));
      largest = std::max<std::uint64_t>(largest, smallest + std::bit_width(span));
    }
  }

  void prove_possible() {
    for (const Int cap : {Int{1}, Int{8}, Int{1000}}) {
      for (const Field* size : survey.sizes()) wishes[*size].cap = cap;
      if (generator.generate(cap == 1000 ? Generator::kFullPatience : 10'000)) return;
    }
    throw UserError(generator.why_not());
  }

  /// The largest cap that keeps a case within `size`.
  Int cap_for(Balance& balance, std::uint64_t size) {
    if (size >= largest && fits_whole) return kLargestCap;
    const SizeStep step(std::min(size, largest));
    if (balance.caps.size() <= step.index) balance.caps.resize(step.index + 1, -1);
    Int& cap = balance.caps[step.index];
    if (cap >= 0) return cap;
    Range open{1, std::max<Int>(step.size, 1)};
    while (open.low < open.high) {
      const Int middle = (open.low + open.high + 1) / 2;
      open =
          scales.weigh(balance, middle) <= step.size ? Range{middle, open.high} : Range{open.low, middle - 1};
    }
    return cap = open.low;
  }

  template <class Family, std::size_t N>
  Family any_shape(const ShapeName<Family> (&table)[N]) {
    return table[generator.random().below(N)].shape;
  }

  Theme any_theme() {
    return generator.random().pick({Theme::kTies, Theme::kTies, Theme::kSmall, Theme::kSmall, Theme::kTop,
                                    Theme::kNearBounds, Theme::kAnyMagnitude, Theme::kUniform});
  }

  Wish style(const Field& field, Theme theme, std::uint64_t size) {
    Random& random = generator.random();
    // Indices and kinds of query are mostly best left to roam.
    if ((survey.is_position(field) || field.type == Field::Type::kWord) && random.chance(3, 4))
      theme = Theme::kUniform;
    Wish wish;
    if (theme == Theme::kTies || theme == Theme::kTop) wish.window = 2 + random.below(3);
    if (theme == Theme::kSmall) wish.window = 4 + random.below(2 * size + 16);
    wish.window_at_top = theme == Theme::kTop;
    if (theme == Theme::kNearBounds) wish.draw = Draw::kNearBounds;
    if (theme == Theme::kAnyMagnitude) wish.draw = Draw::kAnyMagnitude;
    if (survey.sizes().empty() && size < largest && (wish.window == 0 || wish.window_at_top)) {
      wish.window = Int{1} << std::min<std::uint64_t>(kFirstBits + size - std::min(size, smallest), 100);
      wish.window_at_top = false;
    }
    if (field.scope == nullptr || !random.chance(1, 4)) return wish;
    if (Survey::is_parent(field)) {
      wish.shape = any_shape(kTreeShapes);
    } else if (field.type == Field::Type::kLetter && !field.distinct) {
      wish.shape = any_shape(kStringShapes);
    } else {
      wish.shape = any_shape(kArrayShapes);
    }
    return wish;
  }

  void make_wishes(std::uint64_t size) {
    Random& random = generator.random();
    const std::size_t drawn = random.chance(1, 2) ? 0 : random.below(balances.size());
    // A balance that cannot grow, such as many edges on one vertex, would waste the case.
    Balance& balance = balances[balances[drawn].reach > 2 * smallest ? drawn : 0];
    const Int cap = cap_for(balance, size);
    // Values that are compared with each other must often be of one kind.
    const Theme theme = any_theme();
    const bool shared = random.chance(2, 3);
    for (const Field* field : format.fields) {
      if (survey.is_size(*field)) {
        wishes[*field] = {.draw = random.chance(1, 2) ? Draw::kHighest : Draw::kUniform,
                          .cap = balance.cap_of(*field, cap)};
      } else if (!field->vertex) {
        wishes[*field] = style(*field, shared ? theme : any_theme(), size);
      }
    }
    for (const Loop* loop : graphs) {
      wishes[*loop].shape = random.chance(1, 2) ? Shape()
                            : loop->graph->tree ? Shape(any_shape(kTreeShapes))
                                                : Shape(any_shape(kGraphShapes));
    }
  }

  static constexpr int kFirstBits = 4;

  Description description;
  const Format& format;
  Survey survey;
  Wishes wishes;
  Generator generator;
  Scales scales;
  std::vector<Balance> balances;
  std::vector<const Loop*> graphs;
  std::uint64_t smallest = 1;
  std::uint64_t largest = 1;
  bool fits_whole = true;
};

Sampler::Sampler(const Description& description, const StopCondition& stop) {
  const StopScope scope(stop);
  state_ = std::make_unique<State>(description);
}

Sampler::Sampler(Sampler&&) noexcept = default;
Sampler& Sampler::operator=(Sampler&&) noexcept = default;
Sampler::~Sampler() = default;

bool Sampler::append(std::string& out, std::uint64_t seed, std::uint64_t size, const StopCondition& stop) {
  size = std::min(size, kLargestSize);
  state_->generator.random() = Random(seed);
  try {
    const StopScope scope(stop);
    state_->make_wishes(size);
    if (!state_->generator.generate(500 + 4 * size)) return false;
  } catch (const Stopped&) {
    return false;
  }
  out += state_->generator.text();
  return true;
}

std::uint64_t Sampler::smallest_size() const { return state_->smallest; }
std::uint64_t Sampler::largest_size() const { return state_->largest; }

}  // namespace gavel::input
