#include "judge/search/learn/fact_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "generators/input/vary/case_packing.hpp"
#include "generators/random.hpp"

namespace gavel {
namespace {

using input::Field;
using input::InputTable;
using input::Int;
using input::Range;

constexpr std::size_t kMostSingles = 10;
constexpr std::size_t kMostColumns = 8;
constexpr Int kLongestFixedArray = 6;
constexpr Int kMostListedValues = 12;

/// A fact is one of these, the index of its variable, and the index of a second variable or a number.
enum class Claim : std::uint8_t {
  least,
  greatest,
  next_to_least,
  next_to_greatest,
  zero,
  negative,
  is,
  power_of_two,
  square,
  prime,
  rough,
  round,
  residue,
  bits,
  equal,
  one_less,
  one_more,
  less,
  more,
  half,
  twice,
  divides,
  multiple,
  all_least,
  all_greatest,
  all_equal,
  all_negative,
  has_least,
  has_greatest,
  lacks_extremes,
  has_zero,
  has_negative,
  has_word,
  rising,
  falling,
  has_repeats,
  no_repeats,
  large_sum,
  only_peak_first,
  only_peak_last,
  only_trough_first,
  only_trough_last,
  starts_least,
  ends_least,
  starts_greatest,
  ends_greatest,
  equal_ends,
  equal_neighbours,
  palindrome,
  spread,
  has_single,
  all_below,
  all_above,
  sums_to,
  peaks_at,
  always_equal,
  sometimes_equal,
  always_less,
  always_more,
};

/// `{0}` is the variable, and `{1}` the second one or the number. Facts marked with `~` are the lesser ones.
constexpr std::array kWordings{"{0} at its least",
                               "{0} at its greatest",
                               "~{0} just above its least",
                               "~{0} just below its greatest",
                               "{0} = 0",
                               "{0} < 0",
                               "~{0} = {1}",
                               "~{0} a power of two",
                               "~{0} a square",
                               "~{0} a prime",
                               "~{0} a product of large primes",
                               "~{0} a round number",
                               "~the remainder of {0}",
                               "~the magnitude of {0}",
                               "{0} = {1}",
                               "{0} = {1} - 1",
                               "{0} = {1} + 1",
                               "~{0} < {1}",
                               "~{0} > {1}",
                               "~{0} half of {1}",
                               "~{0} twice {1}",
                               "~{0} a divisor of {1}",
                               "~{0} a multiple of {1}",
                               "all of {0} at the least",
                               "all of {0} at the greatest",
                               "all of {0} equal",
                               "all of {0} negative",
                               "~the least value in {0}",
                               "~the greatest value in {0}",
                               "~no extreme value in {0}",
                               "~a 0 in {0}",
                               "~a negative value in {0}",
                               "{1} in {0}",
                               "{0} sorted",
                               "{0} reversed",
                               "~repeats in {0}",
                               "~no repeats in {0}",
                               "a sum of {0} beyond 32 bits",
                               "~the largest of {0} first",
                               "~the largest of {0} last",
                               "~the smallest of {0} first",
                               "~the smallest of {0} last",
                               "~{0} starting at the least",
                               "~{0} ending at the least",
                               "~{0} starting at the greatest",
                               "~{0} ending at the greatest",
                               "~equal ends of {0}",
                               "~equal neighbours in {0}",
                               "~{0} a palindrome",
                               "~the magnitude of {0}",
                               "~{1} in {0}",
                               "~all of {0} below {1}",
                               "~all of {0} above {1}",
                               "a sum of {0} that is {1}",
                               "~{1} the largest of {0}",
                               "{0} = {1} throughout",
                               "~{0} = {1} somewhere",
                               "~{0} < {1} throughout",
                               "~{0} > {1} throughout"};
static_assert(kWordings.size() == static_cast<std::size_t>(Claim::always_more) + 1);

Claim claim_of(Fact fact) { return static_cast<Claim>(fact >> 24); }

int magnitude_class(Int value) { return (gen_detail::bit_length(input::magnitude(value)) + 4) / 6; }

}  // namespace

class FactTable::Lister {
 public:
  Lister(const FactTable& all, const InputTable& table, std::vector<Fact>& facts)
      : all_(all), table_(table), facts_(facts) {}

  bool applies(std::size_t single) const {
    const auto& [cell, rows] = all_.singles_[single];
    return table_.values[cell.field->id].size() == rows && cell.in(table_) != InputTable::kAbsent;
  }

  void list_single(std::size_t index) {
    subject_ = index;
    const Field& field = *all_.singles_[index].cell.field;
    const Range& hull = all_.roles_.hull(field);
    const Int value = all_.singles_[index].cell.in(table_);
    add(Claim::least, value == hull.low);
    add(Claim::greatest, value == hull.high);
    add(Claim::is, value >= 0 && value <= (is_alone() || !is_numeric(field) ? kMostListedValues : 3), value);
    if (!is_numeric(field)) return;
    add(Claim::next_to_least, value == hull.low + 1);
    add(Claim::next_to_greatest, value == hull.high - 1);
    add(Claim::zero, value == 0 && hull.low != 0);
    add(Claim::negative, value < 0);
    add(Claim::bits, true, magnitude_class(value));
    const Int size = input::magnitude(value);
    add(Claim::residue, size > 2, size % 2);
    if (size > 2 && few_variables()) {
      for (const int modulus : {3, 4, 5}) add(Claim::residue, true, 8 * modulus + size % modulus);
      add(Claim::power_of_two, (size & (size - 1)) == 0);
      add(Claim::square, input::floor_sqrt(size) * input::floor_sqrt(size) == size);
      list_factors(size);
      add(Claim::round, size % 10 == 0 && value != hull.high);
    }
    for (std::size_t other = 0; other < index; ++other) {
      if (applies(other) && are_comparable(field, *all_.singles_[other].cell.field))
        list_relation(value, all_.singles_[other].cell.in(table_), other);
    }
  }

  void list_column(std::size_t index) {
    subject_ = index;
    const Field& field = *all_.columns_[index];
    const Range& hull = all_.roles_.hull(field);
    values_.clear();
    std::ranges::remove_copy(table_.values[field.id], std::back_inserter(values_), InputTable::kAbsent);
    if (values_.empty()) return;
    const auto [low, high] = std::ranges::minmax(values_);
    Int sum = 0;
    for (const Int value : values_) sum = input::saturated(input::Op::kAdd, sum, value);
    add(Claim::all_least, high == hull.low);
    add(Claim::all_greatest, low == hull.high);
    add(Claim::has_least, low == hull.low && low != high);
    add(Claim::has_greatest, high == hull.high && low != high);
    add(Claim::lacks_extremes, low != hull.low && high != hull.high);
    for (Int word = 0; !is_numeric(field) && hull.high < kMostListedValues && word <= hull.high; ++word)
      add(Claim::has_word, contains(word), word);
    if (is_numeric(field)) {
      add(Claim::all_negative, high < 0);
      add(Claim::has_negative, low < 0 && high >= 0);
      add(Claim::has_zero, hull.low < 0 && contains(0));
      add(Claim::large_sum, input::magnitude(sum) > INT32_MAX);
      add(Claim::spread, true, magnitude_class(std::max(high, -low)));
      list_against_singles(field, {low, high}, sum);
    }
    list_against_columns(field);
    add(Claim::all_equal, values_.size() > 1 && low == high);
    if (low != high) list_order(hull, {low, high});
  }

 private:
  bool is_alone() const { return all_.singles_.size() + all_.columns_.size() == 1; }
  bool few_variables() const { return all_.singles_.size() + 2 * all_.columns_.size() <= 3; }
  bool contains(Int value) const { return std::ranges::find(values_, value) != values_.end(); }

  static bool are_comparable(const Field& one, const Field& other) {
    return one.decimals == other.decimals && one.words == other.words;
  }

  void add(Claim claim, bool holds, Int second = 0) {
    if (holds)
      facts_.push_back(static_cast<Fact>(claim) << 24 | subject_ << 16 | static_cast<std::uint16_t>(second));
  }

  void list_factors(Int value) {
    constexpr std::uint64_t kLargestSmallFactor = 1000;
    if (value > INT64_MAX) return;
    const auto number = static_cast<std::uint64_t>(value);
    std::uint64_t factor = number % 2 == 0 ? 2 : 3;
    while (factor <= kLargestSmallFactor && factor * factor <= number && number % factor != 0) factor += 2;
    if (number % factor == 0 && factor < number) return;
    const bool is_prime = factor * factor > number || input::saturated(input::Op::kPrime, value, 0) == 1;
    add(is_prime ? Claim::prime : Claim::rough, true);
  }

  void list_relation(Int value, Int other, std::size_t index) {
    const Int difference = input::saturated(input::Op::kSubtract, value, other);
    add(difference == 0    ? Claim::equal
        : difference == -1 ? Claim::one_less
        : difference == 1  ? Claim::one_more
        : difference < 0   ? Claim::less
                           : Claim::more,
        true, index);
    if (value <= 1 || other <= 1 || value == other) return;
    add(other / value == 2 ? Claim::half : Claim::divides, other % value == 0, index);
    add(value / other == 2 ? Claim::twice : Claim::multiple, value % other == 0, index);
  }

  void list_against_singles(const Field& field, const Range& seen, Int sum) {
    for (std::size_t index = 0; index < all_.singles_.size(); ++index) {
      const input::Cell& cell = all_.singles_[index].cell;
      if (cell.field == &field || !applies(index) || !are_comparable(field, *cell.field)) continue;
      if (all_.roles_.is_size(*cell.field) && !all_.roles_.points_into(field, *cell.field)) continue;
      const Int value = cell.in(table_);
      add(Claim::has_single, contains(value), index);
      add(Claim::all_below, seen.high < value, index);
      add(Claim::all_above, seen.low > value, index);
      add(Claim::sums_to, sum == value && values_.size() > 1, index);
      add(Claim::peaks_at, seen.high == value, index);
    }
  }

  void list_against_columns(const Field& field) {
    const std::vector<Int>& own = table_.values[field.id];
    for (std::size_t index = 0; index < subject_; ++index) {
      const std::vector<Int>& other = table_.values[all_.columns_[index]->id];
      if (other.size() != own.size() || !are_comparable(field, *all_.columns_[index])) continue;
      add(Claim::always_equal, own == other, index);
      add(Claim::sometimes_equal, !std::ranges::equal(own, other, std::not_equal_to()), index);
      add(Claim::always_less, std::ranges::equal(own, other, std::less()), index);
      add(Claim::always_more, std::ranges::equal(own, other, std::greater()), index);
    }
  }

  /// This sorts `values_`.
  void list_order(const Range& hull, const Range& seen) {
    const Int first = values_.front();
    const Int last = values_.back();
    const bool one_peak = std::ranges::count(values_, seen.high) == 1;
    const bool one_trough = std::ranges::count(values_, seen.low) == 1;
    add(Claim::starts_least, first == hull.low);
    add(Claim::ends_least, last == hull.low);
    add(Claim::starts_greatest, first == hull.high);
    add(Claim::ends_greatest, last == hull.high);
    add(Claim::only_peak_first, one_peak && first == seen.high);
    add(Claim::only_peak_last, one_peak && last == seen.high);
    add(Claim::only_trough_first, one_trough && first == seen.low);
    add(Claim::only_trough_last, one_trough && last == seen.low);
    if (values_.size() < 3) return;
    add(Claim::rising, std::ranges::is_sorted(values_));
    add(Claim::falling, std::ranges::is_sorted(values_, std::greater()));
    add(Claim::equal_ends, first == last);
    add(Claim::equal_neighbours, std::ranges::adjacent_find(values_) != values_.end());
    add(Claim::palindrome, std::equal(values_.begin(), values_.end(), values_.rbegin()));
    constexpr std::size_t kMostSorted = 2000;
    if (values_.size() > kMostSorted) return;
    std::ranges::sort(values_);
    add(std::ranges::adjacent_find(values_) == values_.end() ? Claim::no_repeats : Claim::has_repeats, true);
  }

  const FactTable& all_;
  const InputTable& table_;
  std::vector<Fact>& facts_;
  Fact subject_ = 0;
  std::vector<Int> values_;
};

FactTable::FactTable(const input::Description& description) : roles_(description.grammar()) {
  const Field* cases = input::case_count(description.grammar());
  for (const Field* field : description.grammar().fields) {
    if (roles_.hull(*field).span() == 0) continue;
    Int rows = 1;
    for (const input::Loop* loop = field->loop; loop != nullptr && rows > 0;
         loop = input::loop_around(*loop)) {
      const bool counts_cases = cases != nullptr && loop->count->node == cases && loop->parent == nullptr;
      const Int count = counts_cases ? 1 : loop->count->is_constant() ? loop->count->value : 0;
      rows = count > kLongestFixedArray / rows ? 0 : rows * count;
    }
    for (Int row = 0; row < rows && singles_.size() < kMostSingles; ++row)
      singles_.push_back({{field, static_cast<std::size_t>(row)}, static_cast<std::size_t>(rows)});
    if (field->loop != nullptr && columns_.size() < kMostColumns) columns_.push_back(field);
  }
}

void FactTable::list(const InputTable& table, std::vector<Fact>& facts, std::vector<Int>& numbers) const {
  facts.clear();
  numbers.clear();
  Lister lister(*this, table, facts);
  for (std::size_t index = 0; index < singles_.size(); ++index) {
    if (!lister.applies(index)) continue;
    lister.list_single(index);
    if (is_numeric(*singles_[index].cell.field)) numbers.push_back(singles_[index].cell.in(table));
  }
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const auto is_single = [&](const Single& single) {
      return single.cell.field == columns_[index] && single.rows == 1 &&
             table.values[columns_[index]->id].size() == 1;
    };
    if (std::ranges::none_of(singles_, is_single)) lister.list_column(index);
  }
}

bool FactTable::is_notable(Fact fact) { return kWordings[fact >> 24][0] != '~'; }

std::string FactTable::text(Fact fact) const {
  const Claim claim = claim_of(fact);
  const std::size_t subject = fact >> 16 & 0xFF;
  const std::size_t second = fact & 0xFFFF;
  const auto single = [&](std::size_t index) {
    const auto& [cell, rows] = singles_[index];
    return cell.field->text + (rows == 1 ? "" : "[" + std::to_string(cell.row + 1) + "]");
  };
  const bool of_single = claim < Claim::all_least;
  const std::string other = claim >= Claim::always_equal ? columns_[second]->text
                            : claim >= Claim::has_single || (of_single && claim >= Claim::equal)
                                ? single(second)
                            : claim == Claim::has_word ? columns_[subject]->words[second]
                                                       : std::to_string(second);
  return fmt::format(fmt::runtime(kWordings[fact >> 24] + (is_notable(fact) ? 0 : 1)),
                     of_single ? single(subject) : columns_[subject]->text, other);
}

}  // namespace gavel
