#include "judge/formats/kattis/credits.hpp"

#include <algorithm>
#include <cctype>

#include "checkers/word_list.hpp"
#include "judge/system/regex.hpp"

namespace gavel::kattis {
namespace {

std::string scalar_at(const yaml::Node& map, const char* key) {
  const yaml::Node* node = map.kind() == yaml::Node::Kind::map ? map.find(key) : nullptr;
  return node != nullptr && node->kind() == yaml::Node::Kind::scalar ? node->text() : "";
}

/// A person or a source is a text, or a map with a name.
std::string name_in(const yaml::Node& node) {
  return node.kind() == yaml::Node::Kind::scalar ? node.text() : scalar_at(node, "name");
}

std::vector<yaml::Node> items_or_itself(const yaml::Node* node) {
  if (node == nullptr) return {};
  return node->kind() == yaml::Node::Kind::list ? node->items() : std::vector{*node};
}

/// The format's word for a licence such as "CC-BY-SA-4.0"; empty if it has none.
std::string license_word(std::string license) {
  static const Regex version(R"([ -]\d\.\d$)");
  if (const auto found = version.search(license)) license.erase(found->begin);
  std::ranges::transform(license, license.begin(),
                         [](unsigned char c) { return c == '-' ? ' ' : std::tolower(c); });
  if (license == "cc by sa") return "cc by-sa";
  return is_one_of(license, {"unknown", "public domain", "cc0", "cc by", "educational", "permission"})
             ? license
             : "";
}

}  // namespace

void read_credits(const yaml::Node& root, Credits& credits) {
  const yaml::Node* people = root.find(root.find("credits") != nullptr ? "credits" : "author");
  if (people != nullptr && people->kind() == yaml::Node::Kind::map) people = people->find("authors");
  for (const yaml::Node& person : items_or_itself(people)) {
    if (!name_in(person).empty()) credits.authors.push_back(name_in(person));
  }
  credits.source_url = scalar_at(root, "source_url");
  if (const std::vector<yaml::Node> sources = items_or_itself(root.find("source")); !sources.empty()) {
    credits.source = name_in(sources[0]);
    if (credits.source_url.empty()) credits.source_url = scalar_at(sources[0], "url");
  }
  credits.license = scalar_at(root, "license");
  credits.rights_owner = scalar_at(root, "rights_owner");
  credits.uuid = scalar_at(root, "uuid");
}

void write_credits(const Credits& credits, bool legacy, yaml::Value& root, ExportedFiles& out) {
  using yaml::Value;
  std::string authors;
  for (const std::string& author : credits.authors) authors += (authors.empty() ? "" : ", ") + author;
  if (!authors.empty() && legacy) root.add("author", Value::text(authors));
  if (!authors.empty() && !legacy) root.add("credits", Value().add("authors", Value::texts(credits.authors)));

  if (credits.source.empty()) {
    if (!credits.source_url.empty()) out.note_loss("the 'source_url', which needs a 'source'");
  } else if (legacy || credits.source_url.empty()) {
    root.add("source", Value::text(credits.source));
    if (!credits.source_url.empty()) root.add("source_url", Value::text(credits.source_url));
  } else {
    root.add("source",
             Value().add("name", Value::text(credits.source)).add("url", Value::text(credits.source_url)));
  }

  const std::string license = license_word(credits.license);
  const bool is_free = license == "public domain";
  const bool has_owner = !authors.empty() || !credits.source.empty() || !credits.rights_owner.empty();
  if (license.empty() && !credits.license.empty()) {
    out.note_loss("the licence '" + credits.license +
                  "': the format knows only public domain, cc0, cc by, cc by-sa, educational and permission");
  } else if (!license.empty() && !is_free && license != "unknown" && !has_owner) {
    out.note_loss("the licence, which needs an 'author', a 'source' or a 'rights_owner'");
  } else if (!license.empty()) {
    root.add("license", Value::word(license));
  }
  if (credits.rights_owner.empty()) return;
  if (is_free) return out.note_loss("the 'rights_owner', which a problem in the public domain cannot have");
  root.add("rights_owner", Value::text(credits.rights_owner));
}

}  // namespace gavel::kattis
