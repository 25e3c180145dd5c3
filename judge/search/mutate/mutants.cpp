#include "judge/search/mutate/mutants.hpp"

#include <algorithm>

#include "generators/random.hpp"
#include "judge/search/compare/own_source.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

Hash hash_of_build(const Program& program) {
  Key key("build");
  for (const fs::path& file : files_below(program.folder)) key.add(read_file(file).view());
  return key.hash();
}

/// Parsing the standard headers is most of a compile, and every mutant has the same. So those that come
/// before anything else in the source all go into one precompiled header, which is used in place of the first
/// of them.
Language with_own_header(Language language, const BuildPlan& plan, std::string_view source) {
  const Words& headers = plan.files.system_headers;
  if (language.precompile.empty() || headers.empty() ||
      std::ranges::count(language.precompiled, headers[0]) != 0)
    return language;
  const std::string_view head = source.substr(0, lex(source, Syntax::c)[1].text.data() - source.data());
  const std::string_view includes =
      head.substr(0, std::min({head.find("#if"), head.find("#define"), head.find("#pragma")}));
  for (const std::string& header : headers) {
    if (includes.find("<" + header + ">") == std::string_view::npos) break;
    language.precompile.insert(language.precompile.begin() + 1, "-include" + header);
    language.precompiled = {headers[0]};
  }
  return language;
}

}  // namespace

Mutants::Mutants(const ProgramBuilder& builder, const Program& original)
    : builder_(builder),
      original_(*original.plan),
      own_file_(own_file(original_)),
      source_(own_text(original_)),
      language_(with_own_header(*original_.language, original_, source_)),
      unchanged_(hash_of_build(original)),
      mutations_(find_mutations(source_, syntax_of(*original_.language))),
      plans_(mutations_.size()) {
  if (language_.imports == Imports::none) {
    throw UserError({original_.path}, "mutate cannot change programs in " + language_.name,
                    "it takes a reference in C, C++, Java or Python");
  }
  Random(0).shuffle(mutations_);
}

BuildPlan Mutants::plan(std::string text) const {
  SourceFiles files = original_.files;
  files.files.at(own_file_).bytes = Blob(std::move(text));
  BuildPlan plan = builder_.plan(original_.path, *original_.language, std::move(files));
  plan.language = &language_;
  return plan;
}

std::optional<Program> Mutants::build(std::size_t index) {
  plans_[index] = plan(mutations_[index].applied_to(source_));
  Program program = builder_.compile(plans_[index]);
  if (!program.compiled() || hash_of_build(program) == unchanged_) return std::nullopt;
  return program;
}

}  // namespace gavel
