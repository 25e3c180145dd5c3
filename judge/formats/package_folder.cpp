#include "judge/formats/package_folder.hpp"

#include <algorithm>

#include "checkers/suggestion.hpp"
#include "checkers/tokens.hpp"
#include "checkers/word_list.hpp"
#include "judge/archive/zip.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

/// The Git repository that a package lies in, or else the folder above it.
fs::path contest_folder(const fs::path& package) {
  for (fs::path folder = package.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (std::error_code unreachable; fs::exists(folder / ".git", unreachable)) return folder;
  }
  return package.parent_path();
}

}  // namespace

fs::path PackageFolder::path(const fs::path& name, const Place& place) const {
  return folder_.confined((problem.folder / name).lexically_normal(), place);
}

bool PackageFolder::has(const fs::path& name) const { return has_entry(path(name)); }

Words PackageFolder::entries(const fs::path& folder) const {
  const fs::path full = path(folder);
  std::error_code error;
  if (has_entry(full) && fs::directory_iterator(full, error) == fs::directory_iterator() && error &&
      error != std::errc::not_a_directory)
    throw UserError({full}, "cannot be read: " + error.message());
  Words names;
  for (const fs::path& entry : glob(full, "*")) {
    if (!is_litter(entry.filename())) names.push_back(entry.filename());
  }
  return names;
}

Words PackageFolder::programs(const fs::path& folder) const {
  Words names = entries(folder);
  std::erase_if(names, [](const fs::path& name) {
    return name == "__pycache__" || name.stem() == "README" || name.native().ends_with('~') ||
           is_one_of(name.extension().native(), {".md", ".txt", ".yaml", ".h", ".hpp"});
  });
  return names;
}

void PackageFolder::check_links(const fs::path& top, const std::vector<fs::path>& allowed) const {
  if (!fs::is_directory(top)) return;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(top)) {
    if (entry.is_symlink() && std::ranges::count(allowed, entry.path()) == 0)
      folder_.confined(entry.path(), {});
  }
}

fs::path PackageFolder::whole(const fs::path& name) const {
  fs::path top = path(name);
  check_links(top, {});
  return top;
}

std::vector<fs::path> PackageFolder::shared_files(const fs::path& folder, const Words& extensions) const {
  const auto is_of_kind = [&](const fs::path& file) {
    return is_one_of(file.extension().native(), extensions) && fs::is_regular_file(file);
  };
  const fs::path own = fs::canonical(problem.folder);
  std::vector<fs::path> links = glob(folder, "*.*");
  std::erase_if(links, [](const fs::path& file) { return !fs::is_symlink(file); });
  std::erase_if(links, [&](const fs::path& link) {
    std::error_code broken;
    const fs::path target = fs::canonical(link, broken);
    return broken || !is_of_kind(link) || !is_of_kind(target) || is_within(target, own) ||
           !is_within(target, contest_folder(own));
  });
  return links;
}

Source PackageFolder::program(const fs::path& name, const std::string& protocol, const Place& place) const {
  Source source = folder_.program(name, place);
  source.protocol = protocol;
  source.companions = shared_files(fs::is_directory(source.path) ? source.path : source.path.parent_path(),
                                   {".h", ".hh", ".hpp"});
  check_links(source.path, source.companions);
  return source;
}

void PackageFolder::check_keys(const yaml::Node& map, const Words& known) const {
  for (const yaml::Entry& entry : map.entries()) {
    if (!is_one_of(entry.key, known))
      problem.errors.push_back(
          {entry.place, "unknown key '" + entry.key + "'", suggestion(entry.key, known)});
  }
}

void PackageFolder::note_unused_keys(const yaml::Node& map, const Words& keys,
                                     const std::string& hint) const {
  for (const yaml::Entry& entry : map.entries()) {
    if (is_one_of(entry.key, keys))
      problem.caveats.push_back({entry.place, "the key '" + entry.key + "' has no effect here", hint});
  }
}

bool PackageFolder::check_spelling(const fs::path& name, const Words& known) const {
  const std::string hint = suggestion(name.filename().string(), known);
  if (!hint.ends_with('?')) return false;
  problem.errors.push_back({{(problem.folder / name).lexically_normal()},
                            "this name means nothing here, so it is not read",
                            hint});
  return true;
}

Words split_words(const std::string& text, bool escapes) {
  Words words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote == 0 && is_space(c)) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const bool is_escape = escapes && c == '\\' && at + 1 < text.size() &&
                           (quote == 0 || (quote == '"' && (text[at + 1] == '"' || text[at + 1] == '\\')));
    if (is_escape) {
      words.back() += text[++at];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  return words;
}

const yaml::Node* find_any(const yaml::Node& map, const Words& keys) {
  for (const std::string& key : keys) {
    const yaml::Node* node = map.find(key);
    if (node != nullptr && node->kind() != yaml::Node::Kind::null) return node;
  }
  return nullptr;
}

Words words_of(const yaml::Node& node) {
  if (node.kind() != yaml::Node::Kind::list) return split_words(node.text());
  Words words;
  for (const yaml::Node& item : node.items()) words.push_back(item.text());
  return words;
}

}  // namespace gavel
