#include "judge/toolchain/added_settings.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>

#include "checkers/word_list.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"

namespace gavel {
namespace {

/// The real path of `name`, which may start with `~` or be relative to the file that it is written in.
std::string path_as_written(const std::string& name, const Place& place) {
  fs::path path = name;
  if (name.empty()) throw UserError(place, "the name of a folder is missing");
  if (*path.begin() == "~") path = environment("HOME").value_or("/") + name.substr(1);
  std::error_code unreachable;
  path = (fs::absolute(place.file).parent_path() / path).lexically_normal();
  if (fs::path real = fs::canonical(path, unreachable); !unreachable) path = std::move(real);
  if (path.native().find(':') != std::string::npos)
    throw UserError(place, "a search path cannot hold " + path.string(), "move it to a path without a colon");
  return path;
}

/// A list has one flag in each item, and a text has them between blanks.
Words flags_written(const yaml::Node& node) {
  Words flags;
  if (node.kind() == yaml::Node::Kind::list) {
    for (const yaml::Node& item : node.items()) flags.push_back(item.text());
    return flags;
  }
  if (node.text().find("\u00a0") != std::string::npos)
    throw UserError(node.place(), "there is a no-break space among the flags", "type an ordinary one");
  std::istringstream text(node.text());
  return {std::istream_iterator<std::string>(text), {}};
}

/// GCC and Clang take folders among their flags, which the sandbox has to show, and want libraries last.
void add_c_flags(const yaml::Node& node, AddedSettings& added) {
  const Words flags = flags_written(node);
  for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
    const std::size_t length = flag->starts_with("-isystem") ? std::string_view("-isystem").size() : 2;
    const std::string option = flag->substr(0, length);
    if (is_one_of(option, {"-I", "-L", "-isystem"})) {
      std::string name = flag->substr(length);
      if (name.empty() && flag + 1 != flags.end()) name = *++flag;
      added.include.push_back(path_as_written(name.erase(0, name.find_first_not_of(' ')), node.place()));
    } else if (flag->starts_with("-std=")) {
      throw UserError(node.place(), *flag + " would override --std and every problem's standard",
                      "write 'standard' beside 'add'");
    } else {
      (option == "-l" || flag->starts_with("-Wl,") ? added.link_flags : added.flags).push_back(*flag);
    }
  }
}

}  // namespace

AddedSettings read_added_settings(const yaml::Node& map, const Language& language) {
  map.allow_only({"include", "define", "flags"});
  AddedSettings added = language.added;
  added.place = map.place();
  const auto require = [&](bool possible, const yaml::Node& node, const std::string& what) {
    if (!possible) throw UserError(node.place(), "Gavel has no way to give " + what + " to " + language.name);
  };
  if (const yaml::Node* folders = map.find("include")) {
    require(!language.include_flags.empty() || !language.include_variables.empty(), *folders,
            "include folders");
    for (const yaml::Node& folder : folders->one_or_many())
      added.include.push_back(path_as_written(folder.text(), folder.place()));
  }
  if (const yaml::Node* names = map.find("define")) {
    require(!language.define_flags.empty(), *names, "defines");
    for (const yaml::Node& name : names->one_or_many()) {
      std::ranges::move(expand(language.define_flags, {{"name", {name.text()}}}, language.place),
                        std::back_inserter(added.flags));
    }
  }
  if (const yaml::Node* flags = map.find("flags")) {
    require(is_one_of("{flags}", language.compile) || is_one_of("{flags}", language.run), *flags, "flags");
    if (language.imports == Imports::c) {
      add_c_flags(*flags, added);
    } else {
      std::ranges::move(flags_written(*flags), std::back_inserter(added.flags));
    }
  }
  return added;
}

void share_added_folders(std::vector<Language>& languages) {
  for (Language& language : languages) {
    if (language.add_from.empty() || language.add_from == language.id) continue;
    const auto other = std::ranges::find(languages, language.add_from, &Language::id);
    if (other == languages.end())
      throw UserError(language.place, "'add_from' names the unknown language '" + language.add_from + "'");
    std::ranges::copy(other->added.include, std::back_inserter(language.added.include));
    if (language.added.place.file.empty()) language.added.place = other->added.place;
  }
}

}  // namespace gavel
