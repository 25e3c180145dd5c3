#include "judge/formats/polygon/programs.hpp"

#include <algorithm>

#include "checkers/word_list.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/project.hpp"
#include "judge/toolchain/scripts.hpp"

namespace gavel::polygon {
namespace {

/// Polygon compiles on Windows, in a folder that holds the resources and is searched for every include.
Amendments as_on_polygon() { return {.windows_integers = true, .angle_includes = true}; }

/// The standard of a type such as cpp.g++17, cpp.gcc13-64-winlibs-g++20 or cpp.ms2017; empty if it shows
/// none.
std::string standard_of_type(const std::string& type) {
  if (!type.starts_with("cpp.")) return "";
  // The first two predate C++17, whose new names in `std` clash with those of old programs.
  if (is_one_of(type, {"cpp.g++", "cpp.ms"})) return "c++14";
  if (type.starts_with("cpp.ms2017")) return "c++17";
  if (type.ends_with("++0x")) return "c++11";
  const std::size_t at = type.rfind("++");
  return at == std::string::npos || at + 4 > type.size() ? "" : "c++" + type.substr(at + 2, 2);
}

std::string language_of_type(const std::string& type) {
  if (type.starts_with("python."))
    return type.ends_with('2') && !type.ends_with("32") ? kPython2
           : type.find("pypy") != std::string::npos     ? "pypy"
                                                        : "";
  return "";
}

/// Whether a compiler would look for `resource` when it builds `program`. Python finds its modules by itself,
/// and a C++ source among the resources is one that programs include.
bool belongs_with(const fs::path& resource, const fs::path& program) {
  const Words pascal{".pas", ".dpr", ".pp"};
  if (has_extension(program, pascal))
    return has_extension(resource, pascal) || resource.extension() == ".inc";
  if (program.extension() == ".java" || program.extension() == ".py")
    return resource.extension() == program.extension();
  return is_header(resource);
}

}  // namespace

Programs::Programs(const ProblemXml& xml) : xml_(xml) {
  LanguageChoices& languages = xml.problem.languages;
  languages.same_time_for_all = true;
  // Both of Polygon's Pascal compilers take Delphi's dialect.
  languages.standards.push_back({"delphi", xml.place(xml.root())});
  languages.additions.amendments = as_on_polygon();
  const Node files = xml.root().child("files");
  for (const Node node : files.child("resources").children("file")) read_resource(node);
  for (const Node node : files.child("executables").children("executable"))
    executables_[fs::path(attribute(node.child("source"), "path")).stem()] = node;
}

void Programs::read_resource(const Node& node) {
  const fs::path name = attribute(node, "path");
  const Place place = xml_.place(node);
  if (!node.child("assets").find_child_by_attribute("asset", "name", "solution")) {
    if (is_header(name) || has_extension(name, {".pas", ".dpr", ".pp", ".java", ".py"}))
      resources_.push_back(xml_.package.file(name, place));
    if (name.extension() == ".jar")
      xml_.note_caveat(node, "Java programs are built without " + name.string());
    return;
  }
  Additions& additions = xml_.problem.languages.additions;
  additions.files[""].push_back({name.filename(), xml_.package.file(name, place)});
  if (is_header(name)) resources_.push_back(additions.files[""].back().path);
  // A grader in one of these languages finds the submission by its name.
  if (name.extension() == ".py") additions.solution_names[".py"] = "solution";
  if (has_extension(name, {".pas", ".dpr"})) additions.solution_names[".pas"] = "solution";
}

Source Programs::solution(const Node& owner) const {
  const Node node = xml_.child(owner, "source");
  Source source = xml_.package.program(attribute(node, "path"), "", xml_.place(node));
  source.standard = standard_of_type(attribute(node, "type"));
  source.language = language_of_type(attribute(node, "type"));
  source.amendments = as_on_polygon();
  if (!fs::is_regular_file(source.path)) return source;
  const Blob text = read_file(source.path);
  for (const fs::path& resource : resources_) {
    if (is_header(resource) && text.view().find(resource.filename().native()) != std::string_view::npos)
      source.companions.push_back(resource);
  }
  return source;
}

Source Programs::tool(const Node& owner, const std::string& protocol) const {
  Source source = solution(owner);
  source.protocol = protocol;
  for (const fs::path& resource : resources_) {
    const bool is_new = resource != source.path && std::ranges::count(source.companions, resource) == 0;
    if (is_new && belongs_with(resource, source.path)) source.companions.push_back(resource);
  }
  return source;
}

const Source* Programs::generator(const std::string& command) {
  const std::string name = executables_.contains(command) ? command : fs::path(command).stem().string();
  if (!executables_.contains(name)) return nullptr;
  if (!generators_.contains(name)) generators_[name] = tool(executables_[name]);
  return &generators_[name];
}

}  // namespace gavel::polygon
