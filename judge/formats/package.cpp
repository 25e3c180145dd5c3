#include "judge/formats/package.hpp"

#include <algorithm>

#include "checkers/suggestion.hpp"
#include "checkers/tokens.hpp"
#include "judge/archive/zip.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

bool is_header_file(const fs::path& file) {
  return is_among({".h", ".hh", ".hpp"}, file.extension()) && fs::is_regular_file(file);
}

/// The Git repository that a package lies in, or else the folder above it.
fs::path contest_folder(const fs::path& package) {
  for (fs::path folder = package.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (std::error_code unreachable; fs::exists(folder / ".git", unreachable)) return folder;
  }
  return package.parent_path();
}

}  // namespace

fs::path Package::path(const fs::path& name, const Place& place) const {
  return folder_.confined((problem.folder / name).lexically_normal(), place);
}

bool Package::has(const fs::path& name) const {
  std::error_code unreachable;
  return fs::exists(path(name), unreachable);
}

Words Package::entries(const fs::path& folder) const {
  Words names;
  for (const fs::path& entry : glob(path(folder), "*")) {
    if (!is_litter(entry.filename())) names.push_back(entry.filename());
  }
  return names;
}

Words Package::programs(const fs::path& folder) const {
  Words names = entries(folder);
  std::erase_if(names, [](const fs::path& name) {
    return name == "__pycache__" || name.stem() == "README" || name.native().ends_with('~') ||
           is_among({".md", ".txt", ".yaml", ".h", ".hpp"}, name.extension());
  });
  return names;
}

void Package::check_links(const fs::path& top, const std::vector<fs::path>& allowed) const {
  if (!fs::is_directory(top)) return;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(top)) {
    if (entry.is_symlink() && std::ranges::count(allowed, entry.path()) == 0)
      folder_.confined(entry.path(), {});
  }
}

fs::path Package::whole(const fs::path& name) const {
  fs::path top = path(name);
  check_links(top, {});
  return top;
}

std::vector<fs::path> Package::shared_headers(const fs::path& folder) const {
  const fs::path own = fs::canonical(problem.folder);
  std::vector<fs::path> links = glob(folder, "*.h*");
  std::erase_if(links, [&](const fs::path& link) {
    std::error_code broken;
    const fs::path target = fs::canonical(link, broken);
    return broken || !is_header_file(link) || !is_header_file(target) || is_within(target, own) ||
           !is_within(target, contest_folder(own));
  });
  return links;
}

Source Package::program(const fs::path& name, const std::string& protocol, const Place& place) const {
  Source source = folder_.program(name, place);
  source.protocol = protocol;
  source.companions = shared_headers(fs::is_directory(source.path) ? source.path : source.path.parent_path());
  check_links(source.path, source.companions);
  return source;
}

void Package::check_keys(const yaml::Node& map, const Words& known, const Words& tolerated) const {
  for (const yaml::Entry& entry : map.entries()) {
    if (is_among(known, entry.key)) continue;
    if (is_among(tolerated, entry.key)) {
      problem.warnings.push_back(
          {entry.place, "the key '" + entry.key + "' is not of this version of the format"});
    } else {
      problem.errors.push_back(
          {entry.place, "unknown key '" + entry.key + "'", suggestion(entry.key, known)});
    }
  }
}

bool Package::check_spelling(const fs::path& name, const Words& known) const {
  const std::string hint = suggestion(name.filename().string(), known);
  if (!hint.ends_with('?')) return false;
  problem.errors.push_back({{(problem.folder / name).lexically_normal()},
                            "this name means nothing here, so it is not read",
                            hint});
  return true;
}

Words split_words(const std::string& text) {
  Words words;
  bool in_word = false;
  char quote = 0;
  for (const char c : text) {
    if (quote == 0 && is_space(c)) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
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

bool is_among(const Words& words, const std::string& word) { return std::ranges::count(words, word) > 0; }

}  // namespace gavel
