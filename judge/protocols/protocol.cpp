#include "judge/protocols/protocol.hpp"

#include <algorithm>

#include "checkers/number.hpp"
#include "checkers/text.hpp"
#include "checkers/tokens.hpp"

namespace gavel {

const Blob* CheckerRun::file(std::string_view name) const {
  const auto found = std::ranges::find(result.files, name, &NamedBlob::name);
  return found == result.files.end() ? nullptr : &found->bytes;
}

std::string CheckerRun::message() const {
  return shortened_message(result.errors.empty() ? result.output.view() : result.errors);
}

const Protocol& protocol_of(const BuildPlan& program, const std::string& stated) {
  const std::vector<Protocol>& all = all_protocols();
  if (const auto named = std::ranges::find(all, stated, &Protocol::name); named != all.end()) return *named;
  return *std::ranges::max_element(all, {}, [&](const Protocol& one) { return one.detect(program); });
}

const Protocol& protocol_named(const std::string& stated) { return protocol_of({}, stated); }

std::string shortened_message(std::string_view text) {
  return std::string(without_trailing_space(text.substr(0, 1000)));
}

std::optional<double> first_number(std::string_view text) { return parse_real(TokenReader(text).next()); }

std::optional<double> only_number(std::string_view text) {
  TokenReader reader(text);
  const std::optional<double> number = parse_real(reader.next());
  return reader.skip_space() ? std::nullopt : number;
}

}  // namespace gavel
