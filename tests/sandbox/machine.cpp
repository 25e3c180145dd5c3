#include "tests/sandbox/machine.hpp"

#include <unistd.h>

#include <algorithm>

namespace gavel::test {

std::vector<Machine> machines() {
  std::vector<Machine> all{{"AsItIs", {}, ""},
                           {"NoNamespacesAndOldLandlock", {"no-namespaces"}, "2"},
                           {"NoMounts", {"no-mounts"}, ""}};
  if (::geteuid() == 0) {
    all.push_back({"OrdinaryUser", {"as-nobody"}, ""});
    all.push_back({"OrdinaryUserNoNamespacesAndOldLandlock", {"as-nobody", "no-namespaces"}, "2"});
  }
  return all;
}

INSTANTIATE_TEST_SUITE_P(Sandbox, OnEveryMachine, testing::ValuesIn(machines()),
                         [](const auto& info) { return info.param.name; });

void MachineWorkspace::move_to(const Machine& machine) {
  as_nobody_ = std::ranges::count(machine.restrictions, "as-nobody") > 0;
  if (as_nobody_) {
    // The build may lie where only root can go.
    fs::create_directory(top / "installed");
    for (const char* part : {"bin", "libexec", "share", "include"}) {
      fs::copy(fs::path(GAVEL_BUILD_DIR) / part, top / "installed" / part, fs::copy_options::recursive);
    }
    launcher = {top / "installed/bin/gavel"};
    environment["PATH"] = "/usr/bin:/bin";
    use_empty_cache();
  }
  launcher.insert(launcher.begin(), "--");
  launcher.insert(launcher.begin(), machine.restrictions.begin(), machine.restrictions.end());
  launcher.insert(launcher.begin(), RESTRICTED);
  if (!machine.landlock_abi.empty()) environment["GAVEL_LANDLOCK_ABI"] = machine.landlock_abi;
  environment["TMPDIR"] = top / "tmp";
  fs::create_directory(top / "tmp");
}

void MachineWorkspace::add_test(const std::string& name, const std::string& input,
                                const std::string& answer) const {
  write("tests/" + name + ".in", input + "\n");
  write("tests/" + name + ".ans", answer + "\n");
}

void MachineWorkspace::hand_over() const {
  if (as_nobody_) {
    ASSERT_EQ(run({"chown", "-R", "65534:65534", top}).status, 0);
  }
}

std::map<std::string, Value> MachineWorkspace::judge_all(const std::string& program, const Words& options,
                                                         int worst_status) {
  fs::copy_file(source_path("tests/sandbox/programs") / program, path(program),
                fs::copy_options::skip_existing);
  hand_over();
  Words arguments{"judge", "tests", program, "--all", "--json"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  const Outcome outcome = gavel(arguments);
  EXPECT_LE(outcome.status, worst_status) << outcome.all();
  std::map<std::string, Value> results;
  for (const Value& test : outcome.json()["submissions"][0]["tests"].items())
    results.emplace(test["name"].text(), test);
  return results;
}

std::map<std::string, Value> MachineWorkspace::expect_verdicts(const std::string& program,
                                                               const std::vector<Expectation>& expected,
                                                               const Words& options) {
  const auto name_of = [](const Expectation& test) { return test.input.substr(0, 24); };
  fs::remove_all(path("tests"));
  for (const Expectation& test : expected) add_test(name_of(test), test.input, "done");
  const bool faults = std::ranges::count(expected, "JE", &Expectation::verdict) > 0;
  auto results = judge_all(program, options, faults ? 3 : 1);
  for (const Expectation& test : expected) {
    const Value& result = results.at(name_of(test));
    EXPECT_EQ(result["verdict"].text(), test.verdict) << result.dump();
    EXPECT_THAT(result["message"].text(), HasSubstr(test.message));
  }
  return results;
}

}  // namespace gavel::test
