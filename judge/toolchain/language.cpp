#include "judge/toolchain/language.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>

#include "checkers/suggestion.hpp"
#include "judge/run/request.hpp"
#include "judge/system/file_names.hpp"
#include "judge/system/installation.hpp"
#include "judge/toolchain/added_settings.hpp"
#include "judge/toolchain/defaults.hpp"
#include "judge/yaml/choice.hpp"

namespace gavel {
namespace {

/// Lists inside the list are spliced in, so that an anchor can name a run of words.
Words words_of(const yaml::Node& node) {
  if (node.kind() != yaml::Node::Kind::list) return {node.text()};
  Words words;
  for (const yaml::Node& item : node.items()) std::ranges::move(words_of(item), std::back_inserter(words));
  return words;
}

/// Reads the keys of a map into variables, and refuses the keys that nothing asked for.
class Fields {
 public:
  explicit Fields(const yaml::Node& map) : map_(map) {}

  template <typename Value, typename Read>
  void read(const char* key, Value& value, Read convert) {
    known_.emplace_back(key);
    if (const yaml::Node* node = map_.find(key)) value = convert(*node);
  }
  void read(const char* key, Words& words) { read(key, words, words_of); }
  void read(const char* key, std::string& text) {
    read(key, text, [](const yaml::Node& node) { return node.text(); });
  }
  void read(const char* key, std::map<std::string, Words>& lists) {
    read(key, lists, [](const yaml::Node& node) {
      std::map<std::string, Words> found;
      for (const auto& entry : node.entries()) found[entry.key] = words_of(entry.value);
      return found;
    });
  }
  void read(const char* key, TextPairs& pairs) {
    read(key, pairs, [](const yaml::Node& node) {
      TextPairs found;
      for (const auto& entry : node.entries()) found.emplace_back(entry.key, entry.value.text());
      return found;
    });
  }
  void read(RunSettings& settings) {
    read("environment", settings.environment);
    read("time_multiplier", settings.time_multiplier, read_multiplier);
    read("memory_multiplier", settings.memory_multiplier, read_multiplier);
    const auto read_size = [](const yaml::Node& node) { return parse_bytes(node.text(), node.place()); };
    read("memory_allowance", settings.memory_allowance, read_size);
    read("address_space", settings.address_space, read_size);
  }
  void refuse_others() const { map_.allow_only(known_); }

 private:
  const yaml::Node& map_;
  Words known_;
};

ProgramPatch read_patch(Fields fields) {
  ProgramPatch patch;
  fields.read("files", patch.files, [](const yaml::Node& node) {
    std::map<std::string, std::string> files;
    for (const auto& entry : node.entries()) {
      const std::filesystem::path name = entry.key;
      if (name.is_absolute() || *name.lexically_normal().begin() == ".." || !is_usable_name(entry.key))
        throw UserError(entry.place, "such a file needs a name inside the program's folder");
      files[entry.key] = entry.value.text();
    }
    return files;
  });
  fields.read("append", patch.append);
  fields.read("replace", patch.replace);
  fields.read("environment", patch.environment);
  fields.refuse_others();
  return patch;
}

std::vector<Adaptation> read_adaptations(const yaml::Node& list) {
  std::vector<Adaptation> adaptations;
  for (const yaml::Node& map : list.items()) {
    Adaptation& adaptation = adaptations.emplace_back();
    Fields fields(map);
    fields.read("when", adaptation.when);
    fields.read("unless", adaptation.unless);
    adaptation.patch = read_patch(fields);
  }
  return adaptations;
}

StandardSearch read_standard_search(const yaml::Node& map) {
  StandardSearch search;
  Fields fields(map);
  fields.read("try", search.standards);
  fields.read("flags", search.flags);
  fields.read("after", search.after);
  fields.refuse_others();
  return search;
}

void read_language(const yaml::Node& map, Language& language) {
  Fields fields(map);
  fields.read("name", language.name);
  fields.read("extensions", language.extensions);
  fields.read("shebang", language.shebang);
  fields.read("compiler", language.compiler);
  fields.read("runtime", language.runtime);
  fields.read("locate", language.locate);
  fields.read("standard", language.standard);
  fields.read("standards", language.standards);
  fields.read("flags", language.flags);
  fields.read("link_flags", language.link_flags);
  fields.read("link_flags_with", language.link_flags_with);
  fields.read("compile", language.compile);
  fields.read("dependency_flags", language.dependency_flags);
  fields.read("libraries", language.libraries);
  fields.read("precompile", language.precompile);
  fields.read("precompiled", language.precompiled);
  fields.read("run", language.run);
  fields.read("keep_sources", language.keep_sources, [](const yaml::Node& node) { return node.boolean(); });
  fields.read("main_name", language.main_name);
  fields.read("readable", language.readable);
  fields.read("imports", language.imports, [](const yaml::Node& node) {
    return yaml::choice<Imports>(node, {"none", "c", "python", "java"});
  });
  fields.read("syntax", language.syntax, [](const yaml::Node& node) {
    return yaml::choice<Syntax>(
        node, {"c", "python", "java", "kotlin", "rust", "go", "javascript", "pascal", "shell", "other"});
  });
  fields.read("entry", language.entry);
  fields.read("out_of_memory", language.out_of_memory);
  fields.read("warm", language.warm, [](const yaml::Node& node) {
    return yaml::choice<WarmLoading>(node, {"none", "linked", "python", "java", "node"});
  });
  fields.read("fork_server", language.fork_server, [](const yaml::Node& node) { return node.boolean(); });
  fields.read("preloadable", language.preloadable);
  fields.read("example", language.example);
  fields.read("debug", language.debug, [&](const yaml::Node& node) {
    DebugSettings settings = language.debug;
    Fields inner(node);
    inner.read("flags", settings.flags);
    inner.read("gdb_flags", settings.gdb_flags);
    inner.read("replace", settings.replace);
    inner.refuse_others();
    return settings;
  });
  fields.read("guard", language.guard, [](const yaml::Node& node) { return read_patch(Fields(node)); });
  fields.read("adaptations", language.adaptations, read_adaptations);
  fields.read("standard_for", language.standard_for, [](const yaml::Node& node) {
    std::map<std::string, std::string> standards;
    for (const auto& entry : node.entries()) standards[entry.key] = entry.value.text();
    return standards;
  });
  fields.read("other_standards", language.other_standards, read_standard_search);
  fields.read("link_flags_for", language.link_flags_for);
  fields.read("support", language.support);
  fields.read("prepare", language.prepare);
  fields.read("needs", language.needs);
  fields.read("leaner", language.leaner);
  fields.read("hints", language.hints);
  fields.read("include_flags", language.include_flags);
  fields.read("include_variables", language.include_variables);
  fields.read("define_flags", language.define_flags);
  fields.read("add_from", language.add_from);
  fields.read("add", language.added,
              [&](const yaml::Node& node) { return read_added_settings(node, language); });
  fields.read(language.usual);
  fields.read("sanitize", language.sanitized, [&](const yaml::Node& node) {
    RunSettings settings = language.sanitized;
    Fields inner(node);
    inner.read("flags", language.sanitize_flags);
    inner.read(settings);
    inner.refuse_others();
    return settings;
  });
  fields.refuse_others();
}

void read_languages(const std::string& file, std::vector<Language>& languages) {
  const yaml::Node root = read_yaml(file);
  for (const auto& entry : root.entries()) {
    auto language = std::ranges::find(languages, entry.key, &Language::id);
    if (language == languages.end())
      language = languages.insert(languages.end(), Language{entry.key, entry.key});
    language->place = entry.place;
    read_language(entry.value, *language);
    if (language->extensions.empty() || language->run.empty()) {
      Words ids;
      std::transform(languages.begin(), language, std::back_inserter(ids), std::mem_fn(&Language::id));
      throw UserError(entry.place, "the language '" + entry.key + "' needs both 'extensions' and 'run'",
                      suggestion(entry.key, ids));
    }
  }
}

void expand_word(const std::string& done, std::string_view rest, const Placeholders& values,
                 const Place& place, Words& out) {
  const std::size_t open = rest.find('{');
  const std::size_t close = rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", open + 1);
  if (open == std::string_view::npos || close == std::string_view::npos) {
    out.push_back(done + std::string(rest));
  } else if (rest[close] != '}' || close == open + 1) {
    expand_word(done + std::string(rest.substr(0, close)), rest.substr(close), values, place, out);
  } else {
    const std::string name(rest.substr(open + 1, close - open - 1));
    const auto found = values.find(name);
    if (found == values.end()) {
      Words known;
      for (const auto& value : values) known.push_back(value.first);
      throw UserError(place, "unknown placeholder {" + name + "}", suggestion(name, known));
    }
    for (const std::string& value : found->second) {
      expand_word(done + std::string(rest.substr(0, open)) + value, rest.substr(close + 1), values, place,
                  out);
    }
  }
}

}  // namespace

Words ProgramPatch::applied_to(const Words& command) const {
  Words words;
  for (const std::string& word : command) {
    const auto found = replace.find(word);
    std::ranges::copy(found == replace.end() ? Words{word} : found->second, std::back_inserter(words));
  }
  return words;
}

std::vector<Language> load_languages() {
  std::vector<Language> languages;
  read_languages(installed("share/gavel/languages.yaml"), languages);
  if (const auto folder = user_folder("XDG_CONFIG_HOME", ".config")) {
    std::error_code not_ours;
    if (std::filesystem::exists(*folder / "languages.yaml", not_ours))
      read_languages(*folder / "languages.yaml", languages);
  }
  if (const auto file = environment("GAVEL_LANGUAGES")) read_languages(*file, languages);
  share_added_folders(languages);
  return languages;
}

Words expand(const Words& command, const Placeholders& values, const Place& place) {
  Words out;
  for (const std::string& word : command) expand_word("", word, values, place, out);
  return out;
}

}  // namespace gavel
