#pragma once

#include <seccomp.h>

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <system_error>

namespace gavel::supervisor {

/// Tests of a system call's arguments, which are counted from 0.
inline scmp_arg_cmp is(unsigned argument, std::uint64_t value) { return {argument, SCMP_CMP_EQ, value, 0}; }
inline scmp_arg_cmp bits(unsigned argument, std::uint64_t mask, std::uint64_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

/// Builds a seccomp filter for the calling process and all that it starts.
class SeccompFilter {
 public:
  using Names = std::initializer_list<const char*>;
  using Tests = std::initializer_list<scmp_arg_cmp>;

  explicit SeccompFilter(std::uint32_t otherwise) : context_(::seccomp_init(otherwise), ::seccomp_release) {
    if (!context_) throw std::runtime_error("the kernel has no seccomp filters");
    // Old kernels would otherwise slow every filtered program with a mitigation that the plain run lacks.
    ::seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_SSB, 1);
    ::seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2);
    ::seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
  }

  /// A name that this architecture lacks is passed over.
  void add(std::uint32_t action, Names names, Tests tests = {}) {
    for (const char* name : names) {
      const int number = ::seccomp_syscall_resolve_name(name);
      if (number >= 0)
        check(::seccomp_rule_add_array(context_.get(), action, number, tests.size(), tests.begin()));
    }
  }
  void allow(Names names, Tests tests = {}) { add(SCMP_ACT_ALLOW, names, tests); }
  void load() { check(::seccomp_load(context_.get())); }
  /// After `load`, the descriptor on which the calls with the action `SCMP_ACT_NOTIFY` arrive.
  int listener() const { return ::seccomp_notify_fd(context_.get()); }

 private:
  static void check(int result) {
    if (result < 0) throw std::system_error(-result, std::generic_category(), "loading a seccomp filter");
  }

  std::unique_ptr<void, void (*)(void*)> context_;
};

}  // namespace gavel::supervisor
