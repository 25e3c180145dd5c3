#pragma once

#include <string>

#include "tests/sandbox/machine.hpp"

namespace gavel::test {

/// A workspace with one test, whose input is 1 and whose answer is 2.
class Toolchains : public MachineWorkspace {
 protected:
  Toolchains() { add_test("1", "1", "2"); }

  Value judge(const std::string& file, const std::string& source, const Words& options = {}) {
    write(file, source);
    Words arguments{"judge", "tests", "./" + file, "--json"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return gavel(arguments).json()["submissions"][0];
  }

  /// The verdict and, unless that is AC, the message.
  std::string said(const std::string& file, const std::string& source, const Words& options = {}) {
    const Value result = judge(file, source, options);
    const std::string verdict = result["verdict"].text();
    return verdict == "AC" ? verdict : verdict + ": " + result["message"].text();
  }

  void configure(const std::string& yaml) const { write(top / "config/gavel/languages.yaml", yaml); }
};

}  // namespace gavel::test
