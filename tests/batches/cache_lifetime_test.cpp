// The cache while it is in use: evicted by another, deleted, or outdated by a library.

#include "judge/cache/cache.hpp"
#include "judge/cache/layout.hpp"
#include "tests/batches/class_problem.hpp"

namespace gavel::test {
namespace {

class CacheLifetime : public ClassProblem {
 protected:
  CacheLifetime() {
    use_empty_cache();
    write("one/1.in", "\n");
    write("one/1.ans", "3\n");
  }

  /// File times have a grain of a few milliseconds.
  static void next_tick() {
    const auto start = cache_layout::now();
    ASSERT_TRUE(eventually([&] { return cache_layout::now() > start + cache_layout::kSecond / 50; }));
  }

  void set_languages(const std::string& text) {
    fs::create_directories(top / "lib");
    std::string yaml = text;
    for (std::size_t at = 0; (at = yaml.find("LIB")) != std::string::npos;) yaml.replace(at, 3, top / "lib");
    write("languages.yaml", yaml);
    environment["GAVEL_LANGUAGES"] = path("languages.yaml");
  }

  /// The verdict, and "reused" if nothing was run.
  std::string resume(const std::string& program) const {
    const Value row = gavel({"judge", "one", program, "--resume", "--json"}).json()["submissions"][0];
    return row["verdict"].text() + (row["tests"][0]["reused"].is_true() ? " reused" : "");
  }
};

TEST_F(CacheLifetime, OnlyWhatIsLeasedOutlastsAnothersTrimming) {
  Cache worker(top / "cache", kib(16));
  worker.keep_only_leased();
  const Hash idle = worker.put(std::string(20'000, 'a'));
  const Hash needed = worker.put(std::string(20'000, 'b'));
  next_tick();
  {
    const Cache::Lease lease(worker);
    ASSERT_TRUE(worker.has(needed));
    Cache(top / "cache", kib(16)).put("more");
    EXPECT_FALSE(worker.has(idle));
    EXPECT_EQ(lease.entries(), Words{needed});
    EXPECT_TRUE(worker.has_all(lease.entries()));
  }
  worker.trim();
  EXPECT_FALSE(worker.has(needed));
}

TEST_F(CacheLifetime, ItIsMadeAgainAfterBeingDeleted) {
  Cache cache(top / "cache", mib(1));
  const Hash key = hash_of("folder");
  const fs::path folder = cache.put_folder(key, {{"a/one", Blob("1")}, {"b/two", Blob("2")}});
  fs::remove(folder / "a/one");
  EXPECT_THROW(cache.require_whole(folder / "a"), std::runtime_error);
  EXPECT_NO_THROW(cache.require_whole(folder / "b"));

  fs::remove_all(top / "cache");
  EXPECT_FALSE(cache.has_all({key}));
  const Hash data = cache.put("data");
  EXPECT_EQ(fs::status(cache.root()).permissions(), fs::perms::owner_all);
  Cache(top / "cache", Bytes{1}).trim();
  EXPECT_EQ(cache.get(data).view(), "data");
}

TEST_F(CacheLifetime, AProblemsZipIsNotEvictedBeforeItIsUsed) {
  write("sum/padding", std::string(300'000, 'x'));
  zip("a.zip", "sum", {"."});
  zip("b.zip", "sum", {"."});
  environment["GAVEL_CACHE_SIZE"] = "100KiB";
  const Outcome outcome = gavel({"verify", "a.zip", "b.zip"});
  EXPECT_EQ(outcome.status, 0) << outcome.all();
}

TEST_F(CacheLifetime, AProgramIsBuiltAgainWhenAHeaderAtAnyDepthChanges) {
  set_languages("c: {flags: ['-ILIB'], readable: ['LIB']}");
  write(top / "lib/my lib/all", "#include \"deep/value.h\"\n");
  write(top / "lib/my lib/deep/value.h", "#define VALUE 2\n");
  write("in/two/main.c",
        "#include <my lib/all>\nint value(void);\nint main(void) { return value() != VALUE; }\n");
  write("in/two/value.c",
        "#include <stdio.h>\nint value(void) {\n#if __has_include(<my lib/new.h>)\nreturn 0;\n#endif\n"
        "puts(\"3\"); return 3; }\n");
  EXPECT_EQ(resume("in"), "RE");
  EXPECT_EQ(resume("in"), "RE reused");
  write(top / "lib/my lib/deep/value.h", "#define VALUE 3\n");
  EXPECT_EQ(resume("in"), "AC");
  write(top / "lib/my lib/new.h", "");
  EXPECT_EQ(resume("in"), "RE");
}

TEST_F(CacheLifetime, AProgramIsLinkedAgainWhenAnArchiveChanges) {
  set_languages("c: {link_flags: [-static, '-LLIB', -lvalue], readable: ['LIB']}");
  write("a.c", "#include <stdio.h>\nint value(void);\nint main(void) { printf(\"%d\", value()); }\n");
  for (const auto& [value, verdict] : {std::pair{"2", "WA"}, {"3", "AC"}}) {
    write("value.c", std::string("int value(void) { return ") + value + "; }");
    ASSERT_EQ(run({"sh", "-c", "cc -c value.c && ar rc libvalue.a value.o"}).status, 0);
    write(top / "lib/libvalue.a", read("libvalue.a"));
    EXPECT_EQ(resume("a.c"), verdict);
  }
}

TEST_F(CacheLifetime, ResultsAreNotReusedOnceAModuleIsInstalledOrChanged) {
  set_languages(
      "python: {environment: ['PYTHONPATH=LIB'], readable: ['LIB']}\n"
      "javascript: {environment: [OPENSSL_CONF=/dev/null, 'NODE_PATH=LIB'], readable: ['LIB']}");
  write("a.py", "from outer import value\nprint(value)\n");
  write("a.js", "console.log(require('my-module'));\n");
  const auto both = [&] { return resume("a.py") + ", " + resume("a.js"); };
  EXPECT_EQ(both(), "RE, RE");
  write(top / "lib/outer.py", "from inner.part import value\n");
  write(top / "lib/inner/part.py", "value = 2\n");
  write(top / "lib/my-module/index.js", "module.exports = 2;\n");
  EXPECT_EQ(both(), "WA, WA");
  EXPECT_EQ(both(), "WA reused, WA reused");
  write(top / "lib/inner/part.py", "value = 3\n");
  write(top / "lib/my-module/index.js", "module.exports = 3;\n");
  EXPECT_EQ(both(), "AC, AC");
}

}  // namespace
}  // namespace gavel::test
