// The protocol of HUSTOJ, as Hydro has it. The answer comes before the output, and the exit status 0 accepts.

#include "judge/protocols/hydro_family.hpp"

namespace gavel {

Protocol hustoj_protocol() {
  using enum Protocol::Argument;
  return hydro::protocol_by_status("hustoj", {input, answer, output});
}

}  // namespace gavel
