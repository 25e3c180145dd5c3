#pragma once

#include <sys/types.h>

#include <cstdint>
#include <functional>

#include "judge/system/descriptor.hpp"
#include "judge/system/units.hpp"

namespace gavel::supervisor {

/// A system call that a thread of the program is about to make.
struct PendingCall {
  pid_t thread = 0;
  bool starts_thread = false;
  Bytes shared_mapping;  ///< The length, if it makes one.
  Bytes address_space;   ///< How much it adds to what `ulimit -v` bounds.
  Bytes data;            ///< How much it adds to what `ulimit -d` bounds.

  /// Whether one of those two limits will make it fail.
  bool exceeds_ulimit() const;
};

/// Shows the supervisor the few system calls whose effect /proc does not tell, before they take effect.
/// Those are shared mappings and, only under a `ulimit` that could refuse them, large mappings and new
/// threads.
class CallListener {
 public:
  /// A listener that hears nothing.
  CallListener() = default;

  /// Loads a seccomp filter into the supervisor, for its programs to inherit. The kernel allows only one
  /// listener, so under a container that has its own this one hears nothing.
  static CallListener install();

  /// Readable when a call is waiting; -1 if there will be none.
  int descriptor() const { return listener_.get(); }

  /// Passes the waiting call to `inspect`, and then lets it proceed.
  void admit(const std::function<void(const PendingCall&)>& inspect) const;

 private:
  Descriptor listener_;
};

}  // namespace gavel::supervisor
