#include "judge/run/supervisor/landlock.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "judge/run/supervisor/confinement.hpp"

namespace gavel::supervisor {
namespace {

// Newer than the kernel headers of some systems that Gavel builds on.
constexpr std::uint64_t kRefer = 1U << 13;
constexpr std::uint64_t kTruncate = 1U << 14;
constexpr std::uint64_t kScopeSocketsAndSignals = 3;
struct RulesetAttributes {
  std::uint64_t files;
  std::uint64_t network;
  std::uint64_t scopes;
};

constexpr std::uint64_t kReadFile = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
constexpr std::uint64_t kWriteFile = LANDLOCK_ACCESS_FS_WRITE_FILE | kTruncate;
constexpr std::uint64_t kRead = kReadFile | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t kEverything = ~std::uint64_t{0};

class Ruleset {
 public:
  explicit Ruleset(int abi) : handled_((kRefer - 1) | (abi >= 2 ? kRefer : 0) | (abi >= 3 ? kTruncate : 0)) {
    const RulesetAttributes attributes{handled_, 0,
                                       abi >= kLandlockScopesSignals ? kScopeSocketsAndSignals : 0};
    rules_ = Descriptor(static_cast<int>(
        checked(::syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0), "Landlock")));
  }

  void allow(const Descriptor& path, std::uint64_t access) {
    struct stat status {};
    checked(::fstat(path.get(), &status), "fstat");
    if (!S_ISDIR(status.st_mode)) access &= kReadFile | kWriteFile;
    const landlock_path_beneath_attr rule{access & handled_, path.get()};
    checked(::syscall(SYS_landlock_add_rule, rules_.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
            "Landlock rule");
  }

  Descriptor take() { return std::move(rules_); }

 private:
  std::uint64_t handled_;
  Descriptor rules_;
};

}  // namespace

int probe_landlock() {
  auto abi = static_cast<int>(
      checked(::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION),
              "asking for Landlock"));
  if (const char* cap = std::getenv("GAVEL_LANDLOCK_ABI")) abi = std::min(abi, std::atoi(cap));
  if (abi <= 0) throw std::runtime_error("switched off by GAVEL_LANDLOCK_ABI");

  const Descriptor nothing = Ruleset(abi).take();
  const pid_t child = checked(::fork(), "fork");
  if (child == 0)
    ::_exit(enter_landlock(nothing.get(), 0) && ::open("/", O_RDONLY) < 0 && errno == EACCES ? 0 : 1);
  int status = 0;
  checked(::waitpid(child, &status, 0), "waitpid");
  if (status != 0) throw std::runtime_error("a process under an empty ruleset could still read files");
  return abi;
}

const std::uint64_t kLandlockReading = kRead;

Descriptor landlock_rules(int abi, const View& view, const std::vector<std::string>& readable,
                          const std::string& writable) {
  Ruleset rules(abi);
  for (const Descriptor& path : view.read_handles()) rules.allow(path, kRead);
  for (const Descriptor& path : view.device_handles()) rules.allow(path, kReadFile | kWriteFile);
  rules.allow(view.work().handle(), kEverything);
  const auto allow_path = [&](const std::string& path, std::uint64_t access) {
    if (const Descriptor handle{::open(path.c_str(), O_PATH | O_CLOEXEC)}) rules.allow(handle, access);
  };
  for (const std::string& path : readable) allow_path(path, kRead);
  if (!writable.empty()) allow_path(writable, kEverything);
  return rules.take();
}

}  // namespace gavel::supervisor
