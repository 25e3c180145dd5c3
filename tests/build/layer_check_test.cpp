#include <string>

#include "tests/support/workspace.hpp"

namespace gavel::test {
namespace {

/// Runs the build's layer check, with the project's real table of layers, on a tree of two files.
class LayerCheck : public Workspace {
 protected:
  Outcome check(const std::string& file, const std::string& header, const std::string& written = "") const {
    const fs::path root = top / "tree";
    fs::remove_all(root);
    write(root / header, "#pragma once\n");
    write(root / file,
          "#include <sys/types.h>\n#include " + (written.empty() ? '"' + header + '"' : written) + "\n");
    const std::string table = GAVEL_BUILD_DIR "/layer_table.cmake";
    return run({CMAKE_PROGRAM, "-DROOT=" + root.string(), "-DTABLE=" + table, "-P",
                source_path("cmake/check_layers.cmake")});
  }

  void expect_refused(const std::string& file, const std::string& header,
                      const std::string& written = "") const {
    const Outcome outcome = check(file, header, written);
    EXPECT_NE(outcome.status, 0) << file << " includes " << header;
    EXPECT_THAT(outcome.err, HasSubstr(file));
  }
};

TEST_F(LayerCheck, AllowsIncludesThatPointDown) {
  EXPECT_EQ(check("judge/search/deep/er/a.cpp", "judge/run/b.hpp").status, 0);
  EXPECT_EQ(check("judge/run/warm/runtime/a.cpp", "judge/run/warm/b.hpp").status, 0);
  EXPECT_EQ(check("judge/problem/a.cpp", "generators/input/shrink/b.hpp").status, 0);
  EXPECT_EQ(check("generators/input/shrink/a.cpp", "generators/input/language/b.hpp").status, 0);
}

TEST_F(LayerCheck, RefusesIncludesThatPointUpFromAnyDepth) {
  expect_refused("judge/run/a.cpp", "judge/cli/b.hpp");
  expect_refused("judge/run/supervisor/a.hpp", "judge/grading/deep/b.hpp");
  expect_refused("judge/run/a.cpp", "judge/run/warm/b.hpp");
  expect_refused("judge/run/a.cpp", "tests/support/b.hpp");
  expect_refused("generators/a.hpp", "generators/input/language/b.hpp");
}

TEST_F(LayerCheck, OrdersThePartsOfTheInputLanguage) {
  expect_refused("generators/input/language/a.cpp", "generators/input/validate/b.hpp");
  expect_refused("generators/input/validate/a.hpp", "generators/input/sample/b.hpp");
  expect_refused("generators/input/sample/a.cpp", "generators/input/shrink/b.hpp");
}

TEST_F(LayerCheck, SeesRelativePathsAndAngleBrackets) {
  expect_refused("judge/run/a.cpp", "judge/cli/b.hpp", "\"../cli/b.hpp\"");
  expect_refused("judge/run/a.cpp", "judge/cli/b.hpp", "<judge/cli/b.hpp>");
}

}  // namespace
}  // namespace gavel::test
