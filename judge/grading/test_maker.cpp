#include "judge/grading/test_maker.hpp"

#include <algorithm>
#include <stdexcept>

#include "judge/grading/generation.hpp"
#include "judge/grading/validation.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/defaults.hpp"

namespace gavel {

TestMaker::TestMaker(const PreparedProblem& prepared)
    : prepared_(prepared), problem_(prepared.problem), cache_(prepared.runtime.cache) {
  input_rules_.add_gavel().add(problem_.input ? problem_.input->text() : "");
  for (const Source& validator : problem_.validators)
    input_rules_.add(prepared.builder.plan(validator).key).add(validator.protocol);
}

Key TestMaker::validation_key(const TestOptions& options) const {
  Key key = input_rules_;
  for (const Source& validator : problem_.validators) key.add(validator_arguments(validator, options));
  if (!options.files.empty()) key.add(key_of(options));
  key.add(options.validator_environment);
  for (const Source& validator : problem_.validators)
    key.add(std::ranges::count(options.unused_validators, validator.path));
  return key;
}

std::optional<LazyTestFile> TestMaker::input_of(const TestSpec& spec) const {
  if (const auto* how = std::get_if<FileInput>(&spec.input)) return from_file(how->file, spec);
  if (const auto* how = std::get_if<LiteralInput>(&spec.input)) return from_text(how->text, spec);
  if (const auto* how = std::get_if<SampledInput>(&spec.input)) return sample(*how, spec);
  return generate(std::get<GeneratedInput>(spec.input), spec);
}

LazyTestFile TestMaker::answer_of(LazyTestFile& input, const TestSpec& spec) const {
  if (!spec.answer.empty()) return from_file(spec.answer, spec);
  if (spec.answer_text) return from_text(*spec.answer_text, spec);
  if (const auto* how = std::get_if<GeneratedInput>(&spec.input);
      how != nullptr && how->call.may_write_answer()) {
    if (auto made = recall(key_of_call(*how).add("answer"))) return *made;
  }
  // A package's own tools write an empty answer, where Gavel's problems have the input stand in.
  if (problem_.passes() > 1 && !problem_.log_is_next_input()) return problem_.imported ? store({}) : input;
  const bool log_is_checked = std::holds_alternative<Source>(problem_.checker) && problem_.reference;
  return problem_.interactor() && !log_is_checked ? store({}) : reference_answer(input, spec);
}

bool TestMaker::keeps_bytes(const TestSpec& spec) const {
  const bool is_added = spec.external || !spec.entry.empty();
  return problem_.exact_bytes && !(problem_.expects_clean_text && is_added);
}

LazyTestFile TestMaker::from_file(const std::filesystem::path& file, const TestSpec& spec) const {
  if (problem_.lone_cr_ends_line && !problem_.exact_bytes) {
    // A TestFile that is loaded from the user's file again gets only the usual cleaning.
    if (const Blob text = read_text(file); text.view().find('\r') != std::string_view::npos)
      return store(as_test_data(problem_, text, file), true);
  }
  return {cache_, file, keeps_bytes(spec)};
}

LazyTestFile TestMaker::store(const Blob& bytes, bool cleaned) const {
  return {cache_, TestFile{.hash = cache_.put(bytes.view()), .size = bytes.size(), .cleaned = cleaned},
          bytes};
}

/// A text in a settings file is usually written without its final newline, so adding that is not marked.
LazyTestFile TestMaker::from_text(const std::string& text, const TestSpec& spec) const {
  const Blob bytes = keeps_bytes(spec) ? Blob(text) : as_clean_text(Blob(text), "the text");
  return store(bytes, !bytes.view().starts_with(text));
}

std::optional<LazyTestFile> TestMaker::recall(const Key& key) const {
  const auto known = cache_.recall(key.hash());
  if (!known || known->size() != 3 || !cache_.has(known->at(0))) return std::nullopt;
  return LazyTestFile(
      cache_, {.hash = known->at(0), .size = std::stoull(known->at(1)), .cleaned = known->at(2) == "1"});
}

LazyTestFile TestMaker::remember(const Key& key, const Blob& bytes, bool cleaned) const {
  LazyTestFile made = store(bytes, cleaned);
  cache_.remember(key.hash(), {made.file().hash, std::to_string(made.file().size), cleaned ? "1" : "0"});
  return made;
}

std::optional<LazyTestFile> TestMaker::sample(const SampledInput& how, const TestSpec& spec) const {
  const Key key = validation_key(spec.options).add("sample").add(how.recipe.text()).add(how.seed);
  const auto ruled_out = [&] { return Key(key).add("ruled out").hash(); };
  if (how.automatic && cache_.recall(ruled_out())) return std::nullopt;
  if (auto known = recall(key)) return known;

  bool in_validator = false;
  input::Accepts accepts;
  if (!problem_.validators.empty()) {
    accepts = [&](std::string_view text) {
      in_validator = true;
      const bool valid = !ask_validators(prepared_, Blob::borrowed(text), spec.name, &spec.options);
      in_validator = false;
      return valid;
    };
  }
  std::string text;
  try {
    text = input::sample(*problem_.input, how.recipe, how.seed, accepts);
  } catch (const UserError& error) {
    // A validator that could not be run has ruled nothing out.
    if (in_validator) throw;
    const Diagnostic& cause = error.diagnostic();
    if (!how.automatic) throw UserError(cause.place, "test " + spec.name + ": " + cause.message, cause.hint);
    cache_.remember(ruled_out(), {});
    return std::nullopt;
  }
  return remember(key, Blob(std::move(text)));
}

Key TestMaker::key_of_call(const GeneratedInput& how) const {
  const GeneratorCall& call = how.call;
  Key key("generator's output");
  key.add(prepared_.builder.plan(call.source).key).add(call.arguments).add(how.seed).add(call.tries);
  if (!call.input_file.empty()) key.add(hash_of(read_file(call.input_file).view()));
  if (call.answers_on_errors) key.add("answers on errors");
  return key.add(call.output_file).add(call.appends_seed ? 1 : 0).add(problem_.exact_bytes ? 1 : 0);
}

LazyTestFile TestMaker::generate(const GeneratedInput& how, const TestSpec& spec) const {
  const Key key = key_of_call(how);
  // The cache may have dropped the generator's answer and kept its input, and the reference must not stand
  // in.
  const Hash has_answer = Key(key).add("has answer").hash();
  const auto is_whole = [&] {
    if (!how.call.may_write_answer()) return true;
    const std::optional<Words> mark = cache_.recall(has_answer);
    return mark && (mark->at(0) == "0" || recall(Key(key).add("answer")));
  };
  prepared_.builder.require(how.call.source);
  if (auto known = recall(key); known && is_whole()) return *known;
  Generated made;
  try {
    made = run_generator(prepared_, how.call, how.seed, spec.place);
  } catch (const UserError& error) {
    throw TestFault(spec.place, "test " + spec.name + ": " + error.diagnostic().message,
                    error.diagnostic().hint);
  }
  if (made.answer) remember(Key(key).add("answer"), *made.answer);
  if (how.call.may_write_answer()) cache_.remember(has_answer, {made.answer ? "1" : "0"});
  return remember(key, made.input, made.cleaned);
}

LazyTestFile TestMaker::reference_answer(LazyTestFile& input, const TestSpec& spec) const {
  if (!problem_.reference) {
    throw UserError(spec.place, "the test " + spec.name + " has no answer",
                    "put NAME.ans or NAME.out beside NAME.in, or name a 'reference' in gavel.yaml");
  }
  const Checker& checker = prepared_.checker();
  const Key key = Key("reference answer")
                      .add(prepared_.builder.plan(*problem_.reference).key)
                      .add(input.file().hash)
                      .add({problem_.input_file, problem_.output_file, key_of(spec.options),
                            problem_.interactor() ? checker.key() : ""});
  if (auto known = recall(key)) return *known;

  return remember(key, run_reference(input, spec).output);
}

RunResult TestMaker::run_reference(LazyTestFile& input, const TestSpec& spec) const {
  const Checker& checker = prepared_.checker();
  // Whether it keeps to the problem's own limits is for `verify` to say.
  Limits limits = defaults().tools;
  limits.cpu =
      std::max(problem_.limits.cpu, std::min(limits.cpu, 10 * problem_.limits.cpu + std::chrono::seconds(3)));
  limits.memory = std::max(limits.memory, problem_.limits.memory);
  const Job job = prepared_.solution_job(prepared_.builder.require(*problem_.reference), limits);
  const Attempt attempt = checker.run_reference(job, {input.bytes(), {}, &spec.options});
  const Place place{problem_.reference->path};
  const std::string& message = attempt.judgement.message;
  if (attempt.run.machine_fault()) throw std::runtime_error("the reference " + message);
  if (attempt.judgement.verdict != Verdict::AC)
    throw TestFault(place, "the reference fails on test " + spec.name + ": " + message);
  return attempt.run;
}

}  // namespace gavel
