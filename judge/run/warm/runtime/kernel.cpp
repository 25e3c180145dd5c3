#include "judge/run/warm/runtime/kernel.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>

asm(R"(
  .pushsection .text
  .globl gavel_system_call, gavel_after_system_call, gavel_return_from_signal, gavel_suspend, gavel_resume
  .hidden gavel_system_call, gavel_after_system_call, gavel_return_from_signal, gavel_suspend, gavel_resume
gavel_system_call:
  mov %rdi, %rax
  mov %rsi, %rdi
  mov %rdx, %rsi
  mov %rcx, %rdx
  mov %r8, %r10
  mov %r9, %r8
  mov 8(%rsp), %r9
1:
  syscall
gavel_after_system_call:
  ret
gavel_return_from_signal:
  mov $15, %eax
  jmp 1b
gavel_suspend:
  mov %rbx, (%rdi)
  mov %rbp, 8(%rdi)
  mov %r12, 16(%rdi)
  mov %r13, 24(%rdi)
  mov %r14, 32(%rdi)
  mov %r15, 40(%rdi)
  pop 56(%rdi)
  mov %rsp, 48(%rdi)
  mov %rdx, %rsp
  call *%rsi
gavel_resume:
  mov (%rdi), %rbx
  mov 8(%rdi), %rbp
  mov 16(%rdi), %r12
  mov 24(%rdi), %r13
  mov 32(%rdi), %r14
  mov 40(%rdi), %r15
  mov 48(%rdi), %rsp
  jmp *56(%rdi)
  .globl gavel_call_on_new_stack
  .hidden gavel_call_on_new_stack
gavel_call_on_new_stack:
  xor %eax, %eax
  test %sil, %sil
  jz 2f
  movq %rdi, %xmm0
  # mmap(an address just below kOwnMemory, 64 KiB, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
  mov $9, %eax
  movabs $0x1fffffe00000, %rdi
  mov $0x10000, %esi
  mov $3, %edx
  mov $0x22, %r10d
  mov $-1, %r8
  xor %r9d, %r9d
  syscall
  mov %rsp, -16(%rax,%rsi)
  lea -16(%rax,%rsi), %rsp
  movq %xmm0, %rax
  call *%rax
  pop %rsp
2:
  ret
  .popsection
)");

namespace gavel::warm {
namespace {

/// Neither the kernel nor a sanitizer puts anything near this address.
constexpr std::uintptr_t kOwnMemory = 0x2000'0000'0000;
std::uintptr_t next_own_address = kOwnMemory;

/// These filters sit on top of the sandbox's own, and can only narrow it.
class Filter {
 public:
  Filter() { code_.size = 0; }

  void load_word(std::uint32_t offset) { code_.add(BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset)); }
  void end(std::uint32_t action) { code_.add(BPF_STMT(BPF_RET | BPF_K, action)); }
  void unless(std::uint16_t test, std::uint32_t value, std::uint8_t skip) {
    code_.add(BPF_JUMP(BPF_JMP | test | BPF_K, value, 0, skip));
  }
  void end_if(std::uint16_t test, std::uint32_t value, std::uint32_t action) {
    unless(test, value, 1);
    end(action);
  }
  void allow_runtime() {
    const auto address = reinterpret_cast<std::uint64_t>(gavel_after_system_call);
    load_word(offsetof(seccomp_data, instruction_pointer) + 4);
    unless(BPF_JEQ, address >> 32, 3);
    load_word(offsetof(seccomp_data, instruction_pointer));
    end_if(BPF_JEQ, static_cast<std::uint32_t>(address), SECCOMP_RET_ALLOW);
  }
  bool load() {
    const sock_fprog program{static_cast<unsigned short>(code_.size), code_.items};
    sys(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1);
    return sys(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program) == 0;
  }

 private:
  List<sock_filter, 128> code_;
};

}  // namespace

char* map_own(std::size_t size, int file, std::size_t offset) {
  const int flags = file < 0 ? kSparseMapping : MAP_SHARED;
  const long address = sys(SYS_mmap, next_own_address, size, PROT_READ | PROT_WRITE, flags, file, offset);
  if (failed(address)) quit();
  next_own_address += (size / kMib + 2) * kMib;
  return reinterpret_cast<char*>(address);
}

bool trap_all_but(const int* numbers, std::size_t count, int first_free_descriptor) {
  Filter filter;
  filter.load_word(offsetof(seccomp_data, nr));
  for (std::size_t i = 0; i < count; ++i) filter.end_if(BPF_JEQ, numbers[i], SECCOMP_RET_ALLOW);
  filter.allow_runtime();
  filter.load_word(offsetof(seccomp_data, nr));
  filter.unless(BPF_JEQ, SYS_lseek, 4);
  filter.load_word(offsetof(seccomp_data, args));
  filter.end_if(BPF_JEQ, STDOUT_FILENO, SECCOMP_RET_TRAP);
  filter.end(SECCOMP_RET_ALLOW);
  filter.unless(BPF_JEQ, SYS_close, 5);
  filter.load_word(offsetof(seccomp_data, args));
  filter.end_if(BPF_JGE, first_free_descriptor, SECCOMP_RET_TRAP);
  filter.end_if(BPF_JGT, STDERR_FILENO, SECCOMP_RET_ERRNO);
  filter.end(SECCOMP_RET_TRAP);
  return filter.load();
}

bool forbid_processes() {
  constexpr std::uint32_t refuse = SECCOMP_RET_ERRNO | ENOSYS;
  Filter filter;
  filter.load_word(offsetof(seccomp_data, nr));
  filter.end_if(BPF_JEQ, SYS_fork, refuse);
  filter.end_if(BPF_JEQ, SYS_vfork, refuse);
  filter.unless(BPF_JEQ, SYS_clone, 9);
  filter.allow_runtime();
  filter.load_word(offsetof(seccomp_data, args));
  filter.end_if(BPF_JSET, CLONE_THREAD, SECCOMP_RET_ALLOW);
  filter.end(refuse);
  filter.end(SECCOMP_RET_ALLOW);
  return filter.load();
}

}  // namespace gavel::warm
