// DMOJ's type `default`. The exit status is 0 for a right output and 1 for a wrong one.

#include "judge/protocols/dmoj_family.hpp"

namespace gavel {

Protocol dmoj_protocol() {
  Protocol protocol = dmoj::protocol_like_default("dmoj");
  protocol.status_decides = [](const BuildPlan&) { return true; };
  return protocol;
}

}  // namespace gavel
