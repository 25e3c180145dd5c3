#pragma once

#include <fcntl.h>

#include <array>

#include "judge/system/descriptor.hpp"

namespace gavel {

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    checked(::pipe2(ends.data(), O_CLOEXEC), "making a pipe");
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
  }

  Descriptor reader;
  Descriptor writer;
};

inline Descriptor copy_of(const Descriptor& descriptor) {
  return Descriptor(checked(::fcntl(descriptor.get(), F_DUPFD_CLOEXEC, 0), "dup"));
}

}  // namespace gavel
