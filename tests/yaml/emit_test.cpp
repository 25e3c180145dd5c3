#include "judge/yaml/emit.hpp"

#include <gtest/gtest.h>

#include "judge/yaml/yaml.hpp"

namespace gavel::yaml {
namespace {

TEST(Emit, AnyTextReadsBackAsAKeyAndAsAValue) {
  for (const char* text :
       {"plain", "null", "<<", "01", "a: b", "# c", "two\nlines\r\n", "\"'\\", "é", " ", "[x]"}) {
    const Value inner = Value::one_line_map().add(text, Value::texts({text}));
    const Node root = parse(Value().add(text, Value::text(text)).add("inner", inner).document(), "file");
    EXPECT_EQ(root.at(text).text(), text);
    EXPECT_EQ(root.at("inner").at(text).items().at(0).text(), text);
  }
}

TEST(Emit, NumbersAndTruthValuesAreNotQuoted) {
  Value root;
  root.add("points", Value::number(0.5))
      .add("sample", Value::boolean(true))
      .add("list", Value::words({"AC", "WA"}));
  EXPECT_EQ(root.document(), "points: 0.5\nsample: true\nlist: [AC, WA]\n");
}

}  // namespace
}  // namespace gavel::yaml
