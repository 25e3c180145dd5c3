#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/diagnostic.hpp"

namespace gavel::input {

struct Grammar;
struct Requirement;

/// A parsed description of a problem's input. It is immutable, cheap to copy and safe to share among threads.
class Description {
 public:
  explicit Description(std::shared_ptr<const Grammar> grammar) : grammar_(std::move(grammar)) {}

  /// The text that it was parsed from.
  const std::string& text() const;
  const Grammar& grammar() const { return *grammar_; }

 private:
  std::shared_ptr<const Grammar> grammar_;
};

/// A parsed `where` condition. It is only meaningful with the description that it was parsed against.
class Condition {
 public:
  explicit Condition(std::shared_ptr<const Requirement> requirement) : requirement_(std::move(requirement)) {}

  const Requirement& requirement() const { return *requirement_; }

 private:
  std::shared_ptr<const Requirement> requirement_;
};

/// `origin` is the place of the text's first character; later lines start in the same column.
/// Throws UserError.
Description parse(std::string_view text, const Place& origin);

/// A condition on a repeated variable or an array holds if it holds for each value. Throws UserError.
Condition parse_condition(const Description& description, std::string_view text, const Place& origin);

/// The first way in which `data` departs from the description, if any. `file` names it in the diagnostic.
std::optional<Diagnostic> validate(const Description& description, std::string_view data,
                                   const std::string& file);

/// Whether an input has a value of one variable at each of its bounds.
struct BoundsReached {
  std::string variable;
  std::string lower;  ///< The bound as the description spells it, such as "10^6".
  std::string upper;
  bool lower_reached = false;
  bool upper_reached = false;
};

/// Whether an input has one kind of line: a tag of a `choice`, or one of the few values of a number that an
/// `if` tests.
struct KindReached {
  std::string name;  ///< Such as "op = pop".
  bool reached = false;
};

struct Inspection {
  /// A '1' or a '0' for each lower and upper bound, and then for each kind.
  std::string reached() const;

  std::optional<Diagnostic> error;    ///< If it is set, the other members mean nothing.
  std::vector<bool> holds;            ///< One for each condition.
  std::vector<BoundsReached> bounds;  ///< The same variables in the same order for every input.
  std::vector<KindReached> kinds;     ///< Likewise.
};

/// Validates, and in the same pass tests `conditions` and notes which bounds are reached.
Inspection inspect(const Description& description, std::string_view data, const std::string& file,
                   std::span<const Condition> conditions = {});

}  // namespace gavel::input
