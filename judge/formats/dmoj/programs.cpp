#include "judge/formats/dmoj/programs.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "checkers/builtin.hpp"
#include "checkers/number.hpp"
#include "checkers/suggestion.hpp"
#include "checkers/word_list.hpp"
#include "judge/formats/online_judge.hpp"
#include "judge/system/files.hpp"
#include "judge/system/regex.hpp"

namespace gavel::dmoj {
namespace {

/// Sets the language and the standard for one of DMOJ's executors, such as CPP17.
void choose_executor(const yaml::Node& node, Source& source) {
  static const std::map<std::string, std::string> languages{{"C", "c"},           {"C11", "c"},
                                                            {"C23", "c"},         {"CLANG", "c"},
                                                            {"PY3", "python"},    {"PYPY3", "pypy"},
                                                            {"JAVA", "java"},     {"JAVA8", "java"},
                                                            {"JAVA11", "java"},   {"RUST", "rust"},
                                                            {"PAS", "pascal"},    {"GO", "go"},
                                                            {"KOTLIN", "kotlin"}, {"NODEJS", "javascript"},
                                                            {"RUBY", "ruby"},     {"MONOCS", "csharp"},
                                                            {"CLANGX", "cpp"}};
  const std::string& name = node.text();
  if (name.starts_with("CPP") || name.starts_with("CLPP")) {
    source.language = "cpp";
    source.standard = "c++" + name.substr(name.rfind('P') + 1);
  } else if (languages.contains(name)) {
    source.language = languages.at(name);
  } else {
    throw UserError(node.place(), "Gavel has no language for DMOJ's '" + name + "'");
  }
}

/// DMOJ's own standard comes after a program's flags, and so wins over one that they give.
void read_compiler_flags(const yaml::Node& flags, Source& source, Problem& problem) {
  static const Regex macro(R"(-(?<action>[DU])(?<name>\w+)(?:=(?<value>.*))?$)");
  static const Regex harmless(R"(-(O.*|W[\w=-]*|w|g|s|std=.*|march=.*|lm|pthread|static)$)");
  for (const yaml::Node& flag : flags.items()) {
    if (auto parts = macro.match(flag.text())) {
      const std::string& name = parts->at("name");
      source.amendments.defines += "#undef " + name + "\n";
      if (parts->at("action") == "D")
        source.amendments.defines +=
            "#define " + name + " " + parts->try_emplace("value", "1").first->second + "\n";
    } else if (!harmless.match(flag.text())) {
      problem.caveats.push_back(
          {flag.place(), "the flag '" + flag.text() + "' is not given to the compiler"});
    }
  }
}

Source program_of(const yaml::Node& files, const PackageFolder& package) {
  std::vector<yaml::Node> names = files.one_or_many();
  if (names.empty()) throw UserError(files.place(), "this names no file");
  std::stable_partition(names.begin(), names.end(), [](const yaml::Node& name) {
    return is_one_of(fs::path(name.text()).extension().native(), {".cpp", ".cc", ".c"});
  });
  Source source = package.program(names[0].text(), "", names[0].place());
  for (std::size_t index = 1; index < names.size(); ++index)
    source.companions.push_back(package.file(names[index].text(), names[index].place()));
  source.amendments.headers = installed_testlib(package);
  return source;
}

/// A program with the settings of a map, in which two keys have different names for each kind of program.
Source program_in(const Scope& scope, const char* files_key, const char* language_key,
                  const PackageFolder& package) {
  Source source = program_of(scope.at(files_key), package);
  if (const yaml::Node* node = scope.find(language_key)) choose_executor(*node, source);
  if (const yaml::Node* node = scope.find("flags")) read_compiler_flags(*node, source, package.problem);
  for (const char* key : {"time_limit", "memory_limit", "compiler_time_limit", "preprocessing_time"}) {
    if (const yaml::Node* node = scope.own().find(key)) {
      package.problem.unchecked.push_back(
          {node->place(), std::string("'") + key + "' is not enforced: the program has Gavel's own limits"});
    }
  }
  return source;
}

std::string protocol_in(const Scope& scope) {
  const yaml::Node* node = scope.own().find("type");
  if (node == nullptr || node->text() == "default") return "dmoj";
  const Words types{"default", "testlib", "coci", "peg"};
  if (!is_one_of(node->text(), types))
    throw UserError(node->place(), "unknown type '" + node->text() + "'", suggestion(node->text(), types));
  return "dmoj-" + node->text();
}

/// The words of `args_format_string`, which may hold no fields but the `known` ones.
Words formatted_arguments(const Scope& scope, const std::string& known) {
  if (!scope.is_true("args_format_string")) return {};
  const yaml::Node& node = scope.at("args_format_string");
  if (!Regex(R"((?:[^{}\\]|\{(?:)" + known + R"()\})*$)").match(node.text()))
    throw UserError(node.place(), "Gavel takes no backslashes here, and no fields but " + known);
  return split_words(node.text());
}

JudgingProgram bridged_program(const Scope& scope, const PackageFolder& package) {
  scope.check_keys(
      package, {"files", "lang", "type", "flags", "args_format_string", "feedback", "unbuffered", "cached",
                "time_limit", "memory_limit", "compiler_time_limit", "preprocessing_time"});
  Source source = program_in(scope, "files", "lang", package);
  source.protocol = protocol_in(scope);
  return {source, formatted_arguments(scope, "input_file|output_file|answer_file")};
}

std::string choice_in(const Scope& scope, const char* key, const Words& choices) {
  const yaml::Node* node = scope.find(key);
  if (node == nullptr) return choices[0];
  if (is_one_of(node->text(), choices)) return node->text();
  throw UserError(node->place(), "'" + node->text() + "' is no value of " + key,
                  suggestion(node->text(), choices));
}

/// Gavel's name for one of DMOJ's built-in checkers with these arguments, less the "dmoj-" at its start.
std::string builtin_checker(const yaml::Node& named, const Scope& arguments, const PackageFolder& package) {
  static const std::map<std::string, Words> keys{
      {"standard", {}},
      {"easy", {}},
      {"floats", {"precision", "error_mode"}},
      {"floatsabs", {"precision"}},
      {"floatsrel", {"precision"}},
      {"identical", {"pe_allowed"}},
      {"linecount", {"feedback"}},
      {"linematches", {"point_distribution", "filler_lines_required"}},
      {"rstripped", {"filter_new_line"}},
      {"sorted", {"split_on"}},
      {"unordered", {}}};
  std::string name = named.text();
  if (!keys.contains(name)) {
    Words known{"bridged"};
    for (const auto& entry : keys) known.push_back(entry.first);
    throw UserError(named.place(), "unknown checker '" + name + "'", suggestion(name, known));
  }
  package.check_keys(arguments.own(), keys.at(name));
  if (name == "floats") {
    const std::string mode = choice_in(arguments, "error_mode", {"default", "absolute", "relative"});
    if (mode != "default") name += mode.substr(0, 3);
  }
  if (const yaml::Node* precision = arguments.find("precision");
      precision != nullptr && name.starts_with("floats"))
    return name + ":" + real_text(precision->number());
  if (name == "rstripped" && arguments.is_true("filter_new_line")) return "rstripped:1";
  if (name == "sorted" && choice_in(arguments, "split_on", {"lines", "whitespace"}) != "lines")
    return "unordered";
  if (name == "linecount") {
    package.problem.caveats.push_back(
        {named.place(),
         "a run that crashes or breaks a limit earns nothing, where DMOJ counts its right lines"});
  }
  if (name != "linematches") return name;
  if (arguments.find("filler_lines_required") != nullptr && !arguments.is_true("filler_lines_required"))
    name += "-short";
  if (!arguments.is_true("point_distribution")) return name + ":1";
  const char* separator = ":";
  for (const yaml::Node& weight : arguments.at("point_distribution").items())
    name += std::exchange(separator, ",") + real_text(weight.number());
  return name;
}

}  // namespace

JudgingProgram read_checker(const Scope& scope, const PackageFolder& package) {
  if (!scope.is_true("checker")) return {parse_comparison("dmoj-standard").value()};
  const yaml::Node& node = scope.at("checker");
  const bool is_map = node.kind() == yaml::Node::Kind::map;
  if (is_map) package.check_keys(node, {"name", "args"});
  const yaml::Node& name = is_map ? node.at("name") : node;
  if (name.text().find('.') != std::string::npos)
    throw UserError(
        name.place(),
        "the checker " + name.text() + " is a Python module for DMOJ's judge, which Gavel does not run",
        "rewrite it as a program, and name that in a 'bridged' checker");
  const yaml::Node* given = is_map ? node.find("args") : nullptr;
  if (given == nullptr && name.text() == "bridged")
    throw UserError(name.place(), "this checker needs 'args' with its 'files'");
  const Scope arguments(given != nullptr ? *given : yaml::parse("", ""));
  if (name.text() == "bridged") return bridged_program(arguments, package);
  return {parse_comparison("dmoj-" + builtin_checker(name, arguments, package)).value()};
}

JudgingProgram read_interactor(const Scope& root, const PackageFolder& package) {
  const Scope scope = root.with(root.at("interactive"));
  JudgingProgram interactor = bridged_program(scope, package);
  Source& source = std::get<Source>(interactor.spec);
  if (source.protocol == "dmoj-peg")
    throw UserError(scope.at("type").place(), "the type 'peg' has no interactors");
  const yaml::Node* unbuffered = scope.own().find("unbuffered");
  source.amendments.unbuffered = unbuffered == nullptr || truth_of(*unbuffered);
  return interactor;
}

GeneratorCall read_generator(const Scope& scope, const PackageFolder& package) {
  const yaml::Node& node = scope.at("generator");
  GeneratorCall call{.appends_seed = false, .answers_on_errors = true};
  const yaml::Node* arguments = nullptr;
  if (node.kind() == yaml::Node::Kind::map) {
    const Scope settings = scope.with(node);
    settings.check_keys(package, {"source", "language", "flags", "args", "time_limit", "memory_limit",
                                  "compiler_time_limit"});
    call.source = program_in(settings, "source", "language", package);
    arguments = node.find("args");
  } else {
    call.source = program_of(node, package);
  }
  if (scope.is_true("generator_args")) arguments = scope.find("generator_args");
  if (arguments != nullptr && truth_of(*arguments))
    std::ranges::transform(arguments->items(), std::back_inserter(call.arguments), python_text);
  return call;
}

Words read_validator(const Scope& root, const PackageFolder& package) {
  const Scope scope = root.with(root.at("validator"));
  scope.check_keys(package, {"source", "language", "type", "args_format_string", "read_feedback_from",
                             "time_limit", "memory_limit", "compiler_time_limit"});
  Source& source = package.problem.validators.emplace_back(program_in(scope, "source", "language", package));
  source.protocol = protocol_in(scope);
  if (scope.is_true("args_format_string")) return formatted_arguments(scope, "batch_no|case_no");
  return source.protocol == "dmoj-testlib" ? Words{"--group", "st{batch_no}"}
                                           : Words{"{batch_no}", "{case_no}"};
}

}  // namespace gavel::dmoj
