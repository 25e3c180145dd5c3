#include "judge/search/learn/tracing.hpp"

#include <cstring>

#include "judge/cache/hash.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"

namespace gavel {

std::optional<Language> tracing(Language language) {
  const fs::path folder = installed("libexec/gavel/trace");
  if (!fs::exists(folder)) return std::nullopt;
  // It goes into the compiler's command, so that programs are built again when the hooks change.
  Key hooks("trace hooks");
  for (const fs::path& file : files_below(folder)) hooks.add(read_file(file).view());
  if (language.warm == WarmLoading::python) {
    language.compile = {"{runtime}", "-IS", folder / "instrument.py", "{main}", hooks.hash()};
    return language;
  }
  if (language.warm != WarmLoading::linked || language.imports != Imports::c) return std::nullopt;
  // At the end of the command, these do not change which precompiled header is used. -Og keeps the branches
  // of the source.
  language.link_flags.insert(language.link_flags.end(),
                             {"-Og", "-fsanitize-coverage=trace-pc,trace-cmp", "-ftrapv",
                              "-frandom-seed=" + hooks.hash(), folder / "hooks.o"});
  return language;
}

void read_trace(std::string_view output, std::vector<trace::Record>& records) {
  records.clear();
  const std::size_t mark = output.find(std::string_view(trace::kMark, sizeof trace::kMark));
  std::uint64_t count = 0;
  if (mark == std::string_view::npos || output.size() - mark < sizeof trace::kMark + sizeof count) return;
  output.remove_prefix(mark + sizeof trace::kMark);
  std::memcpy(&count, output.data(), sizeof count);
  output.remove_prefix(sizeof count);
  if (count == 0 || count > output.size() / sizeof(trace::Record)) return;
  records.resize(count);
  std::memcpy(records.data(), output.data(), count * sizeof(trace::Record));
}

}  // namespace gavel
