// Writes a problem as a Kattis package, in the version 2025-09 or the legacy one.

#include "judge/formats/kattis/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "checkers/number.hpp"
#include "judge/formats/flat_groups.hpp"
#include "judge/formats/kattis/credits.hpp"
#include "judge/formats/kattis/statement.hpp"
#include "judge/system/files.hpp"
#include "judge/yaml/emit.hpp"

namespace gavel::kattis {
namespace {

using yaml::Value;

class KattisWriter {
 public:
  KattisWriter(ExportSource& source, bool legacy, bool for_domjudge = false)
      : source_(source),
        problem_(source.problem),
        legacy_(legacy),
        for_domjudge_(for_domjudge),
        out_(source) {}

  ExportedFiles write() {
    if (problem_.log_is_next_input() || (legacy_ && (problem_.passes() > 1 || problem_.output_only())))
      throw UserError({problem_.folder}, "this kind of problem cannot be written in that format",
                      legacy_ ? "try --to kattis" : "");
    state_protocols();
    flatten_groups(source_, out_);
    write_validators(source_, out_);
    validator_ = write_output_validator(source_, legacy_, out_);
    names_ = write_statement(problem_, legacy_, out_);
    if (for_domjudge_) state_common_flags();
    write_metadata();
    out_.add_attachments("attachments");
    write_data(source_, legacy_, validator_, out_);
    write_included_files();
    write_submissions(source_, legacy_, out_);
    return std::move(out_);
  }

 private:
  bool scoring() const { return !problem_.scoring.groups.empty(); }

  /// The format has one protocol, so it must be known which programs follow another.
  void state_protocols() {
    for (Source* program : {std::get_if<Source>(&source_.problem.checker), source_.problem.interactor()}) {
      if (program != nullptr)
        program->protocol = protocol_of(source_.builder.plan(*program), program->protocol).name;
    }
  }

  void state_common_flags() {
    const auto flags_of_test = [&](const TestSpec& test) {
      return output_validator_arguments(problem_, test.options, validator_);
    };
    const Words first = flags_of_test(problem_.tests.front());
    if (std::ranges::count(problem_.tests, first, flags_of_test) == std::ssize(problem_.tests)) {
      validator_.stated_flags = first;
    } else {
      out_.note_loss(
          "one set of flags for the output validator: a DOMjudge that does not read testdata.yaml judges "
          "with none");
    }
  }

  /// For a problem that states none. It stays the same as tests and solutions are added, and differs between
  /// two problems of one name.
  std::string uuid() const {
    const ExportSource::Test& first = source_.tests.front();
    Key key("uuid");
    key.add(problem_.name).add(fs::canonical(problem_.folder).filename().native());
    const Hash id = key.add(first.input.bytes().view()).add(first.answer.bytes().view()).hash();
    return fmt::format("{}-{}-8{}-8{}-{}", id.substr(0, 8), id.substr(8, 4), id.substr(12, 3),
                       id.substr(15, 3), id.substr(18, 12));
  }

  Value write_limits() {
    const auto in_mib = [](Bytes size) {
      return Value::word(std::to_string((size.count + mib(1).count - 1) >> 20));
    };
    Value limits;
    limits.add("memory", in_mib(problem_.limits.memory)).add("output", in_mib(problem_.limits.output));
    const double limit = seconds(problem_.limits.cpu);
    if (legacy_) {
      out_.add(".timelimit", real_text(limit) + "\n");
      out_.note_loss(
          "a fixed time limit: Kattis derives one from the accepted solutions, while DOMjudge and Gavel read "
          ".timelimit");
      return limits.add("time_multiplier", Value::number(2));
    }
    const Value with_point = Value::word(fmt::format("{:#}", limit));
    limits.add("time_limit", with_point);
    if (limit != std::floor(limit)) limits.add("time_resolution", with_point);
    if (Value multipliers = time_multipliers(source_, out_); !multipliers.empty())
      limits.add("time_multipliers", std::move(multipliers));
    if (problem_.passes() > 1) limits.add("validation_passes", Value::number(problem_.passes()));
    return limits;
  }

  /// A single name is taken to be English. The legacy format takes the others from the statements.
  Value name_value() const {
    if (legacy_ || names_.size() == names_.count("en")) return Value::text(problem_.name);
    Value names;
    for (const auto& [language, name] : names_) names.add(language, Value::text(name));
    return names;
  }

  void write_metadata() {
    Value root;
    if (!legacy_) root.add("problem_format_version", Value::word("2025-09"));
    const std::string id = problem_.credits.uuid.empty() ? uuid() : problem_.credits.uuid;
    root.add("name", name_value()).add("uuid", Value::word(id));
    if (problem_.credits.uuid.empty())
      out_.note_loss(
          "a lasting UUID: to keep this one when the name or the first test changes, write 'uuid: " + id +
          "' in gavel.yaml");
    write_credits(problem_.credits, legacy_, root, out_);
    Words types{scoring() ? "scoring" : "pass-fail"};
    if (!legacy_ && problem_.interactor()) types.emplace_back("interactive");
    if (problem_.passes() > 1) types.emplace_back("multi-pass");
    if (problem_.output_only()) types.emplace_back("submit-answer");
    root.add("type", types.size() == 1 ? Value::word(types[0]) : Value::texts(types));
    if (legacy_ && validator_.custom) {
      root.add("validation",
               Value::word(fmt::format("custom{}{}", problem_.interactor() ? " interactive" : "",
                                       validator_.gives_scores ? " score" : "")));
    }
    if (!validator_.stated_flags.empty())
      root.add("validator_flags", Value::text(fmt::format("{}", fmt::join(validator_.stated_flags, " "))));
    if (legacy_ && scoring()) root.add("grading", Value().add("show_test_data_groups", Value::boolean(true)));
    root.add("limits", write_limits());
    out_.add("problem.yaml", root.document());
    if (problem_.exact_bytes && !problem_.expects_clean_text)
      out_.note_loss("clean text, which the format asks for: under 'exact_bytes' the tests keep their bytes");
    if (problem_.trusts_checker)
      out_.note_loss("'trust_checker': Gavel may refuse the checker unless it is given --trust-checker");
    if (!problem_.input_file.empty() || !problem_.output_file.empty())
      out_.note_loss("the named input and output files: solutions must use the standard streams");
    if (!problem_.languages.same_time_for_all) out_.note_loss("the extra time for slower languages");
  }

  void write_included_files() {
    const Additions& additions = problem_.languages.additions;
    for (const Language& language : source_.builder.languages()) {
      std::vector<Additions::File> files = additions.files_for(language);
      const auto is_own = [&](const Additions::File& file) {
        return std::ranges::count(language.extensions, file.path.extension().native()) > 0;
      };
      if (language.id == "pypy" || (additions.graders && std::ranges::none_of(files, is_own))) continue;
      if (additions.graders) {
        std::erase_if(files, [&](const Additions::File& file) {
          return !is_own(file) && !file.path.extension().native().starts_with(".h");
        });
        if (language.imports == Imports::python)
          out_.note_loss(
              "the name solution.py for a Python submission: contestants must now use it themselves");
      }
      for (Additions::File& file : files) {
        if (additions.graders && language.imports == Imports::python &&
            (file.name == "grader.py" || std::ranges::count_if(files, is_own) == 1) && is_own(file))
          file.name = "main.py";
      }
      out_.add_all("include/" + (language.id == "python" ? "python3" : language.id), files);
    }
  }

  ExportSource& source_;
  const Problem& problem_;
  bool legacy_;
  bool for_domjudge_;
  ExportedFiles out_;
  OutputValidator validator_;
  std::map<std::string, std::string> names_;  ///< By the language of each statement.
};

}  // namespace

ExportedFiles write(ExportSource& source, bool legacy) { return KattisWriter(source, legacy).write(); }

ExportedFiles write_for_domjudge(ExportSource& source) {
  const bool had_points = !std::exchange(source.problem.scoring, {}).groups.empty();
  source.needs_strays = 0;
  for (ExportSource::Test& test : source.tests) {
    test.groups.clear();
    test.is_stray = false;
  }
  ExportedFiles out = KattisWriter(source, true, true).write();
  if (had_points) out.note_loss("the groups and their points: a solution must pass every test");
  return out;
}

}  // namespace gavel::kattis
