#include <nlohmann/json.hpp>

#include <set>
#include <sstream>

#include "tests/support/workspace.hpp"

namespace gavel::test {
namespace {

class Schema : public Workspace {
 protected:
  /// The words that the loader lists when `yaml` has one that it does not know where its `@` is.
  std::set<std::string> accepted_at(std::string yaml) const {
    write("a.c", "");
    write("gavel.yaml", yaml.replace(yaml.find('@'), 1, "zzzzzzzzzzzzzzzzzzzz"));
    const std::string message = gavel({"verify"}).err;
    const std::string lead = "use one of: ";
    std::istringstream list(message.substr(message.find(lead) + lead.size()));
    std::set<std::string> words;
    for (std::string word; list >> word;) words.insert(word.substr(0, word.find(',')));
    return words;
  }

  std::set<std::string> listed_at(const std::string& pointer) const {
    const nlohmann::json listed = schema_.at(nlohmann::json::json_pointer(pointer));
    if (listed.is_array()) return listed.get<std::set<std::string>>();
    std::set<std::string> keys;
    for (const auto& entry : listed.items()) keys.insert(entry.key());
    return keys;
  }

 private:
  nlohmann::json schema_ = nlohmann::json::parse(read(source_path("config/gavel.schema.json")));
};

TEST_F(Schema, ListsExactlyWhatTheLoaderTakes) {
  for (const auto& [pointer, yaml] : std::map<std::string, std::string>{
           {"/properties", "@: 1"},
           {"/properties/protocol/enum", "protocol: @"},
           {"/properties/checker_points/enum", "checker_points: @"},
           {"/definitions/files/properties", "files: {@: 1}"},
           {"/definitions/test/properties", "tests: {a: {@: 1}}"},
           {"/definitions/cases/enum", "input: int n 1..2\ntests: {a: {cases: @}}"},
           {"/definitions/group/properties", "groups: {a: {@: 1}}"},
           {"/definitions/group/properties/scoring/enum", "groups: {a: {points: 1, scoring: @}}"},
           {"/definitions/verdict/enum", "solutions: {a.c: @}"},
           {"/definitions/expectation/properties", "solutions: {a.c: {@: 1}}"},
           {"/definitions/self_test/properties", "self_tests: {a: {@: 1}}"}}) {
    EXPECT_EQ(listed_at(pointer), accepted_at(yaml)) << pointer;
  }
}

}  // namespace
}  // namespace gavel::test
