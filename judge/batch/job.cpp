#include "judge/batch/job.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "checkers/suggestion.hpp"
#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "judge/batch/json_text.hpp"
#include "judge/problem/problem.hpp"
#include "judge/toolchain/lexer.hpp"

namespace gavel::batch {
namespace {

using ValueKind = JsonValue::Kind;

/// The job, its list of tests, and each test.
constexpr std::size_t kJobLevels = 3;
constexpr std::size_t kLongestName = 1000;

/// The members of an object, which may have no other keys than the known ones, and none twice.
class Members {
 public:
  /// `owner` is what messages call the object, such as "test 3".
  Members(JsonValue& object, std::string owner, const Words& known)
      : object_(object), owner_(std::move(owner)) {
    if (object.kind != ValueKind::object) throw UserError({}, owner_ + " must be a JSON object");
    std::set<std::string_view> seen;
    for (const std::string& key : object.keys) {
      if (std::ranges::count(known, key) == 0)
        throw UserError({}, owner_ + " has the unknown key '" + printable(key, 60) + "'",
                        suggestion(key, known));
      if (!seen.insert(key).second) throw UserError({}, owner_ + " has the key '" + key + "' twice");
    }
  }

  /// Null if it is missing or null.
  JsonValue* optional(const char* key) const {
    JsonValue* value = find(key);
    return value != nullptr && value->kind != ValueKind::null ? value : nullptr;
  }

  JsonValue& required(const char* key) const {
    if (JsonValue* value = find(key)) return *value;
    throw UserError({}, owner_ + " has no '" + key + "'");
  }

  [[noreturn]] void refuse(const char* key, const std::string& wanted, const std::string& hint = "") const {
    throw UserError({}, "the '" + std::string(key) + "' of " + owner_ + " must be " + wanted, hint);
  }

  std::string take_text(const char* key, const std::string& hint = "") const {
    JsonValue& value = required(key);
    if (value.kind != ValueKind::string) refuse(key, "a string", hint);
    return std::move(value.text);
  }

  /// A short text that is not empty, such as a name or a path.
  std::string take_name(const char* key) const {
    std::string name = take_text(key);
    if (name.empty() || name.size() > kLongestName || name.find('\0') != std::string::npos)
      refuse(key, "a string of 1 to " + counted(kLongestName, "byte") + " with no NUL");
    return name;
  }

  std::optional<bool> flag(const char* key) const {
    const JsonValue* value = optional(key);
    if (value == nullptr) return std::nullopt;
    if (value->kind != ValueKind::boolean) refuse(key, "true or false");
    return value->text == "true";
  }

  template <typename Amount>
  std::optional<Amount> amount(const char* key, Amount (*parse)(std::string_view, const Place&)) const {
    const JsonValue* value = optional(key);
    if (value == nullptr) return std::nullopt;
    if (value->kind != ValueKind::string && value->kind != ValueKind::number)
      refuse(key, "a string or a number");
    try {
      return parse(printable(value->text, 60), {});
    } catch (const UserError& error) {
      throw UserError({}, key + (": " + error.diagnostic().message), error.diagnostic().hint);
    }
  }

 private:
  JsonValue* find(const char* key) const {
    const auto found = std::ranges::find(object_.keys, key);
    return found == object_.keys.end() ? nullptr : &object_.items[found - object_.keys.begin()];
  }

  JsonValue& object_;
  std::string owner_;
};

InlineProgram program_in(const Members& members) {
  InlineProgram program{members.take_name("language"), Blob(members.take_text("source"))};
  if (program.source.size() > kLargestSource.count)
    members.refuse("source", "at most " + to_text(kLargestSource));
  return program;
}

/// The arguments of a call as a JSON array, from a text that has one on each line.
std::optional<std::string> arguments_in_lines(std::string_view text) {
  std::string list;
  for (text = without_trailing_space(text); !text.empty();) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    const std::optional<std::string> argument = restyled(line, JsonStyle::compact);
    if (!argument) return std::nullopt;
    list += (list.empty() ? "" : ",") + *argument;
  }
  return "[" + list + "]";
}

void read_call(const Members& members, InlineTest& test) {
  const JsonValue& input = members.required("input");
  const JsonValue& output = members.required("output");
  std::optional<std::string> arguments;
  if (input.kind == ValueKind::array) arguments = input.json();
  if (input.kind == ValueKind::string) arguments = arguments_in_lines(input.text);
  if (!arguments)
    members.refuse("input", "an array of the arguments, or a string with the JSON of one on each line");
  const bool is_encoded = input.kind == ValueKind::string && output.kind == ValueKind::string;
  const std::optional<std::string> value =
      is_encoded ? restyled(output.text, JsonStyle::compact) : output.json();
  if (!value) members.refuse("output", "the JSON of a value, since its 'input' is a string");
  test.input = Blob(*arguments + "\n");
  test.output = Blob(*value);
}

std::vector<InlineTest> tests_in(const Members& job, bool are_calls) {
  JsonValue& list = job.required("tests");
  if (list.kind != ValueKind::array || list.items.empty())
    job.refuse("tests", "an array of at least one test");
  check_test_count(list.items.size(), {});
  std::vector<InlineTest> tests;
  std::set<std::string> names;
  for (JsonValue& item : list.items) {
    InlineTest& test = tests.emplace_back();
    test.name = std::to_string(tests.size());
    const Members members(item, "test " + test.name, {"input", "output", "name"});
    if (members.optional("name") != nullptr) test.name = members.take_name("name");
    if (!names.insert(test.name).second)
      throw UserError({}, "two tests have the name '" + printable(test.name, 60) + "'");
    if (are_calls) {
      read_call(members, test);
    } else {
      const std::string hint = "other values need a 'function' to call";
      test.input = Blob(members.take_text("input", hint));
      test.output = Blob(members.take_text("output", hint));
    }
  }
  return tests;
}

Job job_in(JsonValue& object) {
  const Members members(object, "the job",
                        {"id", "language", "source", "tests", "problem", "time_limit", "memory_limit",
                         "output_limit", "checker", "function", "standard", "all", "outputs"});
  Job job{program_in(members)};
  if (members.optional("standard") != nullptr) job.standard = members.take_name("standard");
  if (members.optional("function") != nullptr) job.function = members.take_name("function");
  if (!std::ranges::all_of(job.function, is_name_character))
    members.refuse("function", "a plain name", "for a method of Solution, give the method's name alone");

  const bool has_problem = members.optional("problem") != nullptr;
  if (has_problem == (members.optional("tests") != nullptr))
    throw UserError({}, has_problem ? "the job has both 'tests' and 'problem'"
                                    : "the job has no 'tests' and no 'problem'");
  if (has_problem && !job.function.empty())
    throw UserError({}, "a 'function' needs 'tests', and not a 'problem'");
  if (has_problem) {
    job.problem = members.take_name("problem");
  } else {
    job.tests = tests_in(members, !job.function.empty());
  }

  if (JsonValue* checker = members.optional("checker");
      checker != nullptr && checker->kind == ValueKind::object) {
    job.checker_program = program_in(Members(*checker, "the checker", {"language", "source"}));
  } else if (checker != nullptr) {
    job.checker = members.take_name("checker");
  }
  job.time_limit = members.amount("time_limit", parse_duration);
  job.memory_limit = members.amount("memory_limit", parse_bytes);
  job.output_limit = members.amount("output_limit", parse_bytes);
  job.all = members.flag("all");
  job.outputs = members.flag("outputs");
  return job;
}

}  // namespace

ParsedLine parse_job(std::string_view line) {
  JsonReading reading = read_json(line, kJobLevels);
  ParsedLine parsed;
  const Words& keys = reading.value.keys;
  if (const auto id = std::ranges::find(keys, "id"); id != keys.end())
    parsed.id = reading.value.items[id - keys.begin()].json();
  try {
    if (reading.error) throw UserError(*reading.error);
    parsed.job = job_in(reading.value);
  } catch (const UserError& error) {
    parsed.error = error.diagnostic();
  }
  return parsed;
}

}  // namespace gavel::batch
