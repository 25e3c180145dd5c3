// The C library's `tmpfile` always uses /tmp, which a program in the sandbox cannot write to. This one uses
// the working folder. It is linked from an archive, so only into the programs that call it.

#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>

extern "C" FILE* tmpfile() {
  const char* folder = std::getenv("TMPDIR");
  std::array<char, 4096> name{};
  std::snprintf(name.data(), name.size(), "%s/tmpfile-XXXXXX", folder == nullptr ? "." : folder);
  const int descriptor = ::mkstemp(name.data());
  if (descriptor < 0) return nullptr;
  ::unlink(name.data());
  return ::fdopen(descriptor, "w+b");
}

extern "C" FILE* tmpfile64() { return tmpfile(); }
