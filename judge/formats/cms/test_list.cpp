#include "judge/formats/cms/test_list.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "checkers/number.hpp"
#include "checkers/suggestion.hpp"
#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "judge/system/files.hpp"
#include "judge/system/regex.hpp"

namespace gavel::cms {
namespace {

constexpr Bytes kLargestList = mib(16);

/// A line of a list, split at its first '#'.
struct ListLine {
  Place place;
  std::string_view code;
  std::string_view comment;
};

std::string_view without_blanks_around(std::string_view text) {
  TokenReader reader(text);
  reader.skip_space();
  return without_trailing_space(reader.rest());
}

Words plain_words(std::string_view text) {
  Words words;
  for (TokenReader reader(text); reader.skip_space();) words.emplace_back(reader.next());
  return words;
}

template <typename Visit>
void for_each_line(const fs::path& file, const Visit& visit) {
  if (!fs::is_regular_file(file)) throw UserError({file}, "this is not a file");
  if (fs::file_size(file) > kLargestList.count)
    throw UserError({file}, "the file is larger than " + to_text(kLargestList));
  std::string text(read_text(file).view());
  // Both CMS and task-maker end a line at a CR that stands alone.
  std::ranges::replace(text, '\r', '\n');
  std::size_t number = 0;
  for (TokenReader lines(text); !lines.rest().empty();) {
    const std::string_view line = lines.next_line();
    const std::size_t mark = line.find('#');
    visit(ListLine{{file, ++number},
                   without_blanks_around(line.substr(0, mark)),
                   mark == std::string_view::npos ? "" : line.substr(mark + 1)});
  }
}

void add_subtask(TestList& list, const Place& place, std::string_view points) {
  constexpr std::size_t kMostSubtasks = 1000;
  const std::optional<double> value = parse_real(points);
  if (!value || *value < 0 || *value > 1e9)
    throw UserError(place, "'" + printable(points, 40) + "' is not a number of points");
  if (list.subtasks.empty() && !list.tests.empty())
    throw UserError(list.tests.front().place, "this test comes before the first subtask");
  if (list.subtasks.size() == kMostSubtasks)
    throw UserError(place, "there are more than " + counted(kMostSubtasks, "subtask"));
  list.subtasks.push_back({place, *value});
}

Subtask& last_subtask(TestList& list, const Place& place) {
  if (list.subtasks.empty()) throw UserError(place, "this line belongs in a subtask, and none has begun");
  return list.subtasks.back();
}

void name_subtask(TestList& list, const Place& place, const std::string& name) {
  if (std::ranges::count(list.subtasks, name, &Subtask::name) > 0 && !name.empty())
    throw UserError(place, "there is already a subtask '" + name + "'");
  last_subtask(list, place).name = name;
}

void add_test(TestList& list, ListedTest test) {
  check_test_count(list.tests.size() + 1, test.place);
  test.subtask = list.subtasks.empty() ? 0 : list.subtasks.size() - 1;
  list.tests.push_back(std::move(test));
}

/// CMS allows blanks between the '#' and its two directives. The others are task-maker's, which allows none.
void read_gen_line(const ListLine& line, TestList& list, Problem& problem) {
  static const Regex near_miss(R"((?i)(?:(?:st|stname|stdep|copy)\s*:|st\s*\d+\s*$|copy\s+\S+[./]\S+\s*$))");
  const std::string_view comment = without_blanks_around(line.comment);
  const std::string_view rest = comment.substr(comment.find(':') + 1);
  const Words values = plain_words(rest.substr(0, rest.find('#')));
  const auto only_value = [&] {
    if (!line.code.empty()) throw UserError(line.place, "a test and a directive cannot share a line");
    if (values.size() != 1) throw UserError(line.place, "one word must follow the colon");
    return values[0];
  };
  if (comment.starts_with("ST:")) {
    add_subtask(list, line.place, only_value());
  } else if (comment.starts_with("COPY:")) {
    add_test(list, {.place = line.place, .copied = only_value()});
  } else if (!line.code.empty()) {
    add_test(list, {.place = line.place, .arguments = plain_words(line.code)});
  } else if (line.comment.starts_with("STNAME:")) {
    name_subtask(list, line.place, only_value());
  } else if (line.comment.starts_with("STDEP:")) {
    std::ranges::copy(values, std::back_inserter(last_subtask(list, line.place).includes));
  } else if (near_miss.match(line.comment)) {
    problem.caveats.push_back({line.place, "this line is only a comment, as in CMS",
                               "a directive is written like #ST: 30 or #COPY: FILE"});
  }
}

/// Reads task-maker's cases.gen, where a line that starts with a colon is a command and any other a test.
class CasesReader {
 public:
  explicit CasesReader(Problem& problem) : problem_(problem) {}

  void read(const ListLine& line) {
    place_ = line.place;
    if (line.code.empty()) return;
    if (!line.code.starts_with(':')) return run(generator_, line.code);
    TokenReader reader(line.code.substr(1));
    const std::string command(reader.next());
    const std::string_view rest = without_blanks_around(reader.rest());
    const Words words = plain_words(rest);
    const std::string first(reader.next());
    if (command == "GEN" || command == "VAL") {
      if (words.size() > 1) return define(command == "GEN" ? generators_ : validators_, words);
      if (command == "VAL") return use_validator(first);
      generator_ = first;
    } else if (command == "SUBTASK") {
      begin_subtask(first, reader.rest());
    } else if (command == "STDEP") {
      std::ranges::copy(words, std::back_inserter(last_subtask(list, place_).includes));
    } else if (command == "COPY") {
      last_subtask(list, place_);
      add_test(list, {.place = place_, .copied = std::string(rest)});
    } else if (command == "RUN") {
      run(first, reader.rest());
    } else if (command != "CONSTRAINT") {
      throw UserError(
          place_, "unknown command '" + printable(command, 40) + "'",
          suggestion(command, Words{"GEN", "VAL", "CONSTRAINT", "SUBTASK", "STDEP", "COPY", "RUN"}));
    } else if (!std::exchange(has_constraints_, true)) {
      problem_.unchecked.push_back({place_, "the constraints on the generators' arguments"});
    }
  }

  TestList list{.names_its_programs = true};

 private:
  struct Programs {
    std::map<std::string, Words> by_name;  ///< The path of each, and then its parameters.
    std::string usual;
  };

  void define(Programs& programs, const Words& words) const {
    if (!programs.by_name.emplace(words[0], Words(words.begin() + 1, words.end())).second)
      throw UserError(place_, "'" + words[0] + "' is defined twice");
    if (programs.usual.empty() || words[0] == "default") programs.usual = words[0];
  }

  const Words& definition(const Programs& programs, const std::string& name, const std::string& kind) const {
    const auto found = programs.by_name.find(name);
    if (found != programs.by_name.end()) return found->second;
    throw UserError(place_, "no " + kind + (name.empty() ? "" : " '" + name + "'") + " is defined above");
  }

  void begin_subtask(const std::string& points, std::string_view description) {
    add_subtask(list, place_, points);
    std::string name(description);
    std::erase_if(name, is_space);
    name_subtask(list, place_, name);
    generator_ = generators_.usual;
    if (!validators_.usual.empty()) use_validator(validators_.usual);
  }

  void use_validator(const std::string& name) {
    Subtask& subtask = last_subtask(list, place_);
    Words parameters = definition(validators_, name, "validator");
    subtask.validator = parameters[0];
    parameters.erase(parameters.begin());
    if (parameters.empty()) parameters = {"INPUT", "ST_NUM"};
    const std::map<std::string, std::string> values{{"INPUT", kValidatedFile},
                                                    {"ST_NUM", std::to_string(list.subtasks.size() - 1)},
                                                    {"ST_NAME", subtask.name}};
    for (std::string& parameter : parameters) {
      const auto found = values.find(parameter.substr(parameter.starts_with('$') ? 1 : 0));
      if (found == values.end())
        throw UserError(place_, "the validator '" + name + "' takes the unknown variable " + parameter);
      parameter = found->second;
    }
    subtask.validator_arguments = std::move(parameters);
  }

  void run(const std::string& generator, std::string_view arguments) {
    last_subtask(list, place_);
    add_test(list, {.place = place_,
                    .generator = definition(generators_, generator, "generator")[0],
                    .arguments = split_words(std::string(arguments), true)});
  }

  Problem& problem_;
  Place place_;
  Programs generators_;
  Programs validators_;
  std::string generator_;
  bool has_constraints_ = false;
};

}  // namespace

TestList read_test_list(const PackageFolder& package) {
  if (package.has("gen/cases.gen")) {
    CasesReader reader(package.problem);
    for_each_line(package.path("gen/cases.gen"), [&](const ListLine& line) { reader.read(line); });
    return std::move(reader.list);
  }
  TestList list;
  if (package.has("gen/GEN"))
    for_each_line(package.path("gen/GEN"),
                  [&](const ListLine& line) { read_gen_line(line, list, package.problem); });
  return list;
}

}  // namespace gavel::cms
