#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json_fwd.hpp>
#include <sys/types.h>

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace gavel::test {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;
using testing::HasSubstr;
using testing::Not;

/// A parsed JSON value. Asking it for a missing member throws, which fails the test. It keeps the JSON
/// library's header, which is slow to compile, out of the tests.
class Value {
 public:
  explicit Value(const std::string& text);

  Value operator[](const char* key) const;
  Value operator[](int index) const;
  std::vector<Value> items() const;
  std::string text() const;
  double number() const;
  bool is_true() const;
  bool is_null() const;
  std::string dump() const;

 private:
  explicit Value(std::shared_ptr<const nlohmann::json> value) : value_(std::move(value)) {}
  std::shared_ptr<const nlohmann::json> value_;
};

/// What a command did.
struct Outcome {
  int status = 0;  ///< The exit status, or 128 plus the signal.
  std::string out;
  std::string err;

  Value json() const { return Value(out); }
  std::string all() const { return out + err; }
};

/// A command that is still running.
struct Running {
  pid_t pid = 0;
  fs::path out;
  fs::path err;

  Outcome wait() const;
};

/// A test that runs the real `gavel` in a temporary folder, whose path has a space, a quote, a `$` and an
/// accent. If GAVEL_SANITIZED names a gavel that was built with a sanitizer, the test runs that one, and
/// fails on any report from it.
class Workspace : public testing::Test {
 protected:
  Workspace();
  ~Workspace() override;

  fs::path path(const fs::path& name) const { return folder / name; }
  void write(const fs::path& name, const std::string& text) const;
  std::string read(const fs::path& name) const;

  /// Runs a program, found on PATH, in the folder.
  Outcome run(const Words& command) const { return start(command).wait(); }
  Running start(const Words& command) const;

  Outcome gavel(const Words& arguments) const { return start_gavel(arguments).wait(); }
  Running start_gavel(const Words& arguments) const;

  /// Has gavel start after the shell command `setting`, such as a `ulimit`.
  void start_gavel_after(const std::string& setting) {
    launcher.insert(launcher.begin(), {"bash", "-c", setting + "; exec \"$@\"", "-"});
  }

  /// Gives this test a cache of its own in place of the one that all tests share.
  void use_empty_cache() { environment["GAVEL_CACHE"] = top / "cache"; }

  /// Has the sanitizers in later commands write their reports to files. A test cannot overlook those, as it
  /// can standard error or an exit status.
  void collect_sanitizer_reports();
  /// Adds a failure for each such file. The destructor calls it.
  void expect_no_sanitizer_reports() const;

  fs::path top;     ///< Holds the folder, and whatever must lie outside it.
  fs::path folder;  ///< Where commands run.
  Words launcher;   ///< The words that start gavel.
  std::map<std::string, std::string> environment;
};

/// A file or folder of the project's source tree.
fs::path source_path(const fs::path& relative);

}  // namespace gavel::test
