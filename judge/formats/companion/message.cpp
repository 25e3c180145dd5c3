#include "judge/formats/companion/message.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

#include "checkers/text.hpp"
#include "judge/problem/problem.hpp"

namespace gavel::companion {
namespace {

using Json = nlohmann::json;

/// Parses within bounds, since a small text of brackets could otherwise take gigabytes.
Json parse_bounded(std::string_view text, const Place& place) {
  constexpr int kDeepest = 16;
  constexpr std::size_t kMostEvents = 20 * kMostSamples;
  if (text.size() > kLargestMessage.count)
    throw UserError(place, "this is larger than " + to_text(kLargestMessage));
  std::size_t events = 0;
  try {
    return Json::parse(text, [&](int depth, Json::parse_event_t, const Json&) {
      if (depth > kDeepest || ++events > kMostEvents)
        throw UserError(place,
                        "this holds too much to be a problem with at most " + counted(kMostSamples, "test"));
      return true;
    });
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw UserError(place, "this is not valid JSON: " + printable(what.substr(what.find(' ') + 1), 160));
  }
}

/// Reads the members of an object. One that is missing or null has its default, and one of another type is an
/// error.
class Members {
 public:
  Members(const Json& object, const Place& place) : object_(object), place_(place) {}

  const Json& get(const char* key, const Json& fallback) const {
    const auto found = object_.find(key);
    if (found == object_.end() || found->is_null()) return fallback;
    if (std::string_view(found->type_name()) != fallback.type_name())
      throw UserError(place_, "'" + std::string(key) + "' must be a JSON " + fallback.type_name());
    return *found;
  }
  std::string text(const char* key) const { return get(key, "").get<std::string>(); }
  bool truth(const char* key) const { return get(key, false).get<bool>(); }
  Members object(const char* key) const {
    static const Json empty = Json::object();
    return {get(key, empty), place_};
  }
  /// It is 0 if the page did not state it.
  double amount(const char* key, double most) const {
    const auto value = get(key, 0).get<double>();
    if (value < 0 || value > most) throw UserError(place_, "'" + std::string(key) + "' is out of range");
    return std::ceil(value);
  }

 private:
  const Json& object_;
  const Place& place_;
};

void read_named_files(const Members& root, Message& message) {
  const auto file_of = [&](const char* stream) {
    const Members how = root.object(stream);
    return how.text("type") == "file" ? how.text("fileName") : "";
  };
  if (root.object("input").text("type") == "regex")
    message.notes.emplace_back("its input file is named by a pattern, so solutions get standard input");
  try {
    check_named_files(file_of("input"), file_of("output"), {});
    message.input_file = file_of("input");
    message.output_file = file_of("output");
  } catch (const UserError& error) {
    message.notes.push_back(error.diagnostic().message + ", so solutions get the standard streams");
  }
}

}  // namespace

Message parse_message(std::string_view json, const Place& place) {
  const Json document = parse_bounded(json, place);
  if (!document.is_object() || !document.contains("name") || !document.contains("tests"))
    throw UserError(place, "this is no problem, which would have a 'name' and 'tests'");
  const Members root(document, place);
  Message message{root.text("name"), root.text("group"), root.text("url"), root.truth("interactive")};
  if (const double milliseconds = root.amount("timeLimit", 24 * 3600e3); milliseconds > 0)
    message.time_limit = std::chrono::milliseconds(std::llround(milliseconds));
  if (const double megabytes = root.amount("memoryLimit", 1 << 20); megabytes > 0)
    message.memory_limit = mib(std::llround(megabytes));
  read_named_files(root, message);

  const Json no_tests = Json::array();
  for (const Json& test : root.get("tests", no_tests)) {
    if (!test.is_object() || !test.contains("input")) throw UserError(place, "a test has no 'input'");
    const Members sample(test, place);
    message.samples.push_back({sample.text("input"), sample.text("output")});
  }
  if (message.samples.size() > kMostSamples)
    throw UserError(place, "there are more than " + counted(kMostSamples, "test"));

  message.batch = root.object("batch").text("id");
  message.batch_size = std::llround(root.object("batch").amount("size", 1e6));
  message.source_path = root.text("srcPath");
  if (!root.text("customCheckerPath").empty())
    message.notes.emplace_back("CPH's custom checker is not run, so name one with --checker");
  return message;
}

}  // namespace gavel::companion
