// The protocol of QDUOJ, as Hydro has it. The checker does not see the answer, and the exit status 0 accepts.

#include "judge/protocols/hydro_family.hpp"

namespace gavel {

Protocol qduoj_protocol() {
  using enum Protocol::Argument;
  return hydro::protocol_by_status("qduoj", {input, output});
}

}  // namespace gavel
