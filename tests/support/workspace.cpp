#include "tests/support/workspace.hpp"

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <spawn.h>
#include <sys/wait.h>

#include <atomic>
#include <cstdlib>
#include <fstream>

#include "judge/system/files.hpp"

namespace gavel::test {
namespace {

/// A sanitizer appends the id of the process to this name.
constexpr const char* kReportStem = "sanitizer-report";

}  // namespace

Value::Value(const std::string& text)
    : value_(std::make_shared<nlohmann::json>(nlohmann::json::parse(text))) {}

Value Value::operator[](const char* key) const {
  return Value(std::shared_ptr<const nlohmann::json>(value_, &value_->at(key)));
}

Value Value::operator[](int index) const {
  return Value(std::shared_ptr<const nlohmann::json>(value_, &value_->at(index)));
}

std::vector<Value> Value::items() const {
  std::vector<Value> items;
  for (const nlohmann::json& item : value_->get_ref<const nlohmann::json::array_t&>()) {
    items.push_back(Value(std::shared_ptr<const nlohmann::json>(value_, &item)));
  }
  return items;
}

std::string Value::text() const { return value_->get<std::string>(); }
double Value::number() const { return value_->get<double>(); }
bool Value::is_true() const { return value_->get<bool>(); }
bool Value::is_null() const { return value_->is_null(); }
std::string Value::dump() const { return value_->dump(); }

Outcome Running::wait() const {
  int status = 0;
  checked(::waitpid(pid, &status, 0), "waitpid");
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          std::string(read_file(out).view()), std::string(read_file(err).view())};
}

Workspace::Workspace() : launcher{GAVEL_BUILD_DIR "/bin/gavel"} {
  std::string name = fs::canonical(fs::temp_directory_path()) / "gavel-test-XXXXXX";
  checked(::mkdtemp(name.data()) != nullptr ? 0 : -1, "mkdtemp");
  top = name;
  folder = top / "it's $HOME, café";
  fs::create_directory(folder);
  environment = {{"GAVEL_CACHE", GAVEL_BUILD_DIR "/test-cache"}, {"XDG_CONFIG_HOME", top / "config"}};
  if (const char* sanitized = std::getenv("GAVEL_SANITIZED")) {
    launcher = {sanitized};
    collect_sanitizer_reports();
  }
}

void Workspace::collect_sanitizer_reports() {
  for (const char* name : {"ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"})
    environment[name] = "log_path='" + (top / kReportStem).string() + "'";
  environment["UBSAN_OPTIONS"] += ":print_stacktrace=1";
}

void Workspace::expect_no_sanitizer_reports() const {
  std::error_code ignored;
  for (const fs::path& file : fs::directory_iterator(top, ignored)) {
    if (file.stem() != kReportStem) continue;
    ADD_FAILURE() << "A sanitizer reported:\n" << std::ifstream(file).rdbuf();
    fs::remove(file, ignored);
  }
}

Workspace::~Workspace() {
  expect_no_sanitizer_reports();
  std::error_code ignored;
  fs::remove_all(top, ignored);
}

void Workspace::write(const fs::path& name, const std::string& text) const { write_file(path(name), text); }

std::string Workspace::read(const fs::path& name) const { return std::string(read_file(path(name)).view()); }

Running Workspace::start(const Words& command) const {
  static std::atomic<int> started = 0;
  const std::string number = std::to_string(++started);
  Running running{0, top / ("out-" + number), top / ("err-" + number)};

  Words words{"env"};
  for (const auto& [name, value] : environment) words.push_back(name + "=" + value);
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  ::posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
  ::posix_spawn_file_actions_addopen(&actions, 1, running.out.c_str(), O_WRONLY | O_CREAT, 0644);
  ::posix_spawn_file_actions_addopen(&actions, 2, running.err.c_str(), O_WRONLY | O_CREAT, 0644);
  const int error = ::posix_spawnp(&running.pid, "env", &actions, nullptr, pointers.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "starting " + command.at(0));
  return running;
}

Running Workspace::start_gavel(const Words& arguments) const {
  Words command = launcher;
  command.insert(command.end(), arguments.begin(), arguments.end());
  return start(command);
}

fs::path source_path(const fs::path& relative) { return GAVEL_SOURCE_DIR / relative; }

}  // namespace gavel::test
