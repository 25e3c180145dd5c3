#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/node/node.h>  // defines the YAML::Node that parser.h declares, so lint tells it from ours
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <optional>
#include <sstream>
#include <unordered_map>
#include <utility>

#include "judge/yaml/node_data.hpp"
#include "judge/yaml/source_text.hpp"
#include "judge/yaml/yaml.hpp"

namespace gavel::yaml {
namespace {

using Kind = Node::Kind;

constexpr std::size_t most_bytes = std::size_t{16} << 20;
constexpr std::size_t most_nodes = 1'000'000;
constexpr std::size_t deepest = 64;
constexpr std::size_t most_repeats = 1000;
constexpr const char* size_hint = "keep bulky data in files of its own";

std::size_t position_of(const YAML::Mark& mark) { return static_cast<std::size_t>(std::max(mark.pos, 0)); }

/// Whether it is a decimal number once any underscores after its first digit are left out.
bool is_python_number(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  return text.find_first_of("0123456789") == 0 &&
         text.find_first_not_of("0123456789_.") == std::string_view::npos &&
         std::ranges::count(text, '.') <= 1;
}

/// What a node would take if its aliases were written out.
struct Extent {
  std::size_t nodes = 1;
  std::size_t bytes = 0;
  std::size_t depth = 0;
};

struct Finished {
  Node node;
  Extent extent;
};

/// A list or a map whose end has not come yet.
struct Open {
  Node::Data data;
  std::size_t position = 0;
  YAML::anchor_t anchor = YAML::NullAnchor;
  bool flow = false;  ///< written in brackets or braces
  Extent extent{.depth = 1};
  std::optional<std::string> key;  ///< one that waits for its value
  std::size_t key_position = 0;
  std::unordered_map<std::string, std::size_t> key_positions;
};

/// Builds the tree from yaml-cpp's events, and refuses what its own loader lets pass.
class TreeBuilder final : public YAML::EventHandler {
 public:
  /// With `repeats` it reads as `parse_as_python` does.
  TreeBuilder(const SourceText& source, std::vector<Diagnostic>* repeats)
      : source_(source), repeats_(repeats) {}

  /// A key, with its colon, that a bracket follows at once, as in `{args:[1, 2]}`, if that ended the reading.
  struct TightKey {
    std::size_t position = 0;
    std::string text;
  };
  std::optional<TightKey> tight_key() const {
    if (open_.empty() || !open_.back().flow || open_.back().key_positions.empty()) return std::nullopt;
    const Open& map = open_.back();
    if (!map.key || !map.key->ends_with(':')) return std::nullopt;
    const std::string written = source_.text().substr(map.key_position, map.key->size() + 1);
    if (written != *map.key + '[' && written != *map.key + '{') return std::nullopt;
    return TightKey{map.key_position, written};
  }

  Node root() const { return root_ ? *root_ : make({.place = source_.place(0)}); }

  /// Refuses the file for an error of yaml-cpp's, by its cause where that can be told.
  [[noreturn]] void explain(const YAML::Exception& error) const {
    namespace said = YAML::ErrorMsg;
    const std::size_t position = position_of(error.mark);
    const std::string& message = error.msg;
    if (message.starts_with(said::UNKNOWN_ANCHOR) || message == said::ALIAS_NOT_FOUND ||
        message == said::CHAR_IN_ALIAS) {
      source_.refuse(source_.text().rfind('*', position), "'*' starts an alias, and no anchor has this name",
                     "quote a value that starts with '*', as in \"*.in\"");
    }
    if (message == said::TAB_IN_INDENTATION) source_.refuse_tab(position);
    source_.refuse_usual_slips(last_position_, position);
    if ((message == said::END_OF_SEQ_FLOW || message == said::END_OF_MAP_FLOW) && !open_.empty()) {
      source_.refuse(open_.back().position,
                     message == said::END_OF_SEQ_FLOW ? "this '[' is not closed" : "this '{' is not closed",
                     "close it, put ',' between its items, and quote any that holds brackets or braces");
    }
    if (message == said::END_OF_MAP || message == said::END_OF_SEQ) {
      source_.refuse(position, "this does not fit with what comes before it",
                     "check its indentation, and quote all of a value that starts with a quote or a bracket");
    }
    if (message == said::MAP_VALUE) {
      source_.refuse_bare_line_before(position);
      source_.refuse(position, "a ':' cannot stand here",
                     "line this key up with those beside it, or quote a value that holds ': '");
    }
    if (message.starts_with(said::INVALID_ESCAPE) || message == said::INVALID_HEX) {
      source_.refuse(source_.text().rfind('\\', position), "an unknown escape between double quotes",
                     "write '\\\\' for a backslash, or use single quotes");
    }
    source_.refuse(position, "this is not valid YAML (" + printable(message, 80) + ")",
                   "check the indentation, and quote a value that starts with punctuation");
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (!root_) return;
    const std::size_t position = position_of(mark);
    if (source_.text().compare(position, 3, "---") == 0) {
      source_.refuse(position, "a second document starts here", "remove the '---', or all from it on");
    }
    source_.refuse_usual_slips(last_position_, position);
    source_.refuse(position, "text after the end of the document",
                   "line it up with the first key, or remove it");
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // The mark of a value that is left out is that of whatever follows it.
    std::size_t position = position_of(mark);
    if (!open_.empty() && open_.back().key) {
      refuse_key_without_colon(open_.back());
      position = open_.back().key_position;
    } else if (source_.at(position) == ',') {
      source_.refuse_stray_comma(position);
    } else if (!open_.empty() && source_.at(source_.previous_mark(position)) == '-') {
      position = source_.previous_mark(position);
    }
    count({}, position);
    add({make({.place = source_.place(position)}), {}}, anchor, position);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::size_t position = begin_node(mark, "");
    const auto target = anchors_.find(anchor);
    if (target == anchors_.end()) {
      source_.refuse(position, "this alias is inside the value that it names", "write the value out");
    }
    count(target->second.extent, position);
    add(target->second, YAML::NullAnchor, position);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const std::size_t position = begin_node(mark, tag);
    const std::size_t start = source_.after_properties(position);
    source_.refuse_unclosed_quote(start, repeats_ != nullptr ? 0 : block_indentation());
    const Place text = source_.text_place(start, value);
    // No slip can hide in the lines of a block, whatever they look like.
    if (source_.at(start) == '|')
      last_position_ = source_.after_lines(start, std::ranges::count(value, '\n'));
    const Extent extent{.bytes = value.size()};
    count(extent, position);
    const bool is_key = !open_.empty() && open_.back().data.kind == Kind::map && !open_.back().key;
    std::string meant = value;
    if (repeats_ != nullptr && tag == "?" && !is_key && is_python_number(value)) std::erase(meant, '_');
    add({make({Kind::scalar, source_.place(position), meant, text.line, text.column}), extent}, anchor,
        position);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(Kind::list, begin_node(mark, tag), anchor, style);
  }
  void OnSequenceEnd() override { close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(Kind::map, begin_node(mark, tag), anchor, style);
  }
  void OnMapEnd() override {
    merge(open_.back());
    close();
  }

 private:
  static Node make(Node::Data data) { return Node(std::make_shared<const Node::Data>(std::move(data))); }

  /// Checks what all written nodes share, and gives the position of this one.
  std::size_t begin_node(const YAML::Mark& mark, std::string_view tag) {
    last_position_ = position_of(mark);
    if (open_.empty() || !open_.back().flow) source_.refuse_tab_before(last_position_);
    constexpr std::string_view standard = "tag:yaml.org,2002:";
    constexpr std::string_view known[] = {"str", "int", "float", "bool", "seq", "map"};
    const bool untagged = tag.empty() || tag == "?" || (tag == "!" && source_.at(last_position_) != '!');
    if (!untagged &&
        !(tag.starts_with(standard) && std::ranges::count(known, tag.substr(standard.size())) > 0)) {
      source_.refuse(last_position_, "unknown tag " + shown(tag), "quote a value that starts with '!'");
    }
    return last_position_;
  }

  /// The least indentation of a line that continues the current value.
  std::size_t block_indentation() const {
    const auto block =
        std::find_if(open_.rbegin(), open_.rend(), [](const Open& outer) { return !outer.flow; });
    return block == open_.rend() ? 0 : source_.place(source_.after_properties(block->position)).column;
  }

  void count(const Extent& extent, std::size_t position) {
    nodes_ += extent.nodes;
    bytes_ += extent.bytes;
    if (open_.size() + extent.depth > deepest) {
      source_.refuse(position, "values are nested more than 64 deep", "flatten them");
    }
    if (nodes_ <= most_nodes && bytes_ <= most_bytes) return;
    if (source_.at(position) == '*') {
      source_.refuse(position, "aliases expand to more than 10^6 values or 16 MiB", "use fewer of them");
    }
    source_.refuse(position, "the file holds more than 10^6 values or 16 MiB", size_hint);
  }

  void open(Kind kind, std::size_t position, YAML::anchor_t anchor, YAML::EmitterStyle::value style) {
    count({.depth = 1}, position);
    open_.push_back({{kind, source_.place(position)}, position, anchor, style == YAML::EmitterStyle::Flow});
  }

  void close() {
    Open last = std::move(open_.back());
    open_.pop_back();
    add({make(std::move(last.data)), last.extent}, last.anchor, last.position);
  }

  void add(const Finished& child, YAML::anchor_t anchor, std::size_t position) {
    if (anchor != YAML::NullAnchor) anchors_.emplace(anchor, child);
    if (open_.empty()) {
      root_ = child.node;
      return;
    }
    Open& parent = open_.back();
    parent.extent = {parent.extent.nodes + child.extent.nodes, parent.extent.bytes + child.extent.bytes,
                     std::max(parent.extent.depth, child.extent.depth + 1)};
    if (parent.data.kind == Kind::list) {
      parent.data.items.push_back(child.node);
    } else if (parent.key) {
      parent.data.entries.push_back({std::move(*parent.key), source_.place(parent.key_position), child.node});
      parent.key.reset();
    } else {
      set_key(parent, child.node, position);
    }
  }

  void set_key(Open& map, const Node& key, std::size_t position) const {
    if (key.kind() != Kind::scalar && (key.kind() != Kind::null || repeats_ == nullptr)) {
      source_.refuse(position, "a key must be a single value",
                     "write a name before the ':', in quotes if need be");
    }
    const std::string name = key.kind() == Kind::null ? "" : key.text();
    const auto [first, is_new] = map.key_positions.emplace(name, position);
    if (!is_new) {
      const std::string message = "the key " + shown(name) + " is repeated";
      const std::string hint =
          "it is also on line " + std::to_string(source_.place(first->second).line) + ", keep one";
      if (repeats_ == nullptr || repeats_->size() >= most_repeats) source_.refuse(position, message, hint);
      repeats_->push_back({source_.place(position), message + ", and its last value counts", hint});
      std::erase_if(map.data.entries, [&](const Entry& entry) { return entry.key == name; });
    }
    map.key = name;
    map.key_position = position;
  }

  /// yaml-cpp reads `{n:max}`, and some lines with no colon, as a key with no value.
  void refuse_key_without_colon(const Open& map) const {
    const std::string key = map.key.value_or("");
    const std::size_t start = map.key_position;
    if ((key.empty() && repeats_ != nullptr) || source_.text().compare(start, key.size(), key) != 0) return;
    if (source_.at(source_.skip(start + key.size(), " \t")) == ':') return;
    if (const std::size_t colon = key.find(':'); colon != std::string::npos) {
      source_.refuse_missing_space(start + colon);
    }
    source_.refuse(start, shown(key) + " is not followed by ':'",
                   map.flow ? "write 'key: value', and quote a value that holds ','" : "write 'key: value'");
  }

  /// Replaces a `<<` entry by those entries of the maps it names that `map` does not have.
  void merge(Open& map) const {
    const auto key = map.key_positions.find("<<");
    // In quotes, it is a key like any other.
    if (key == map.key_positions.end() || source_.at(key->second) != '<') return;
    std::vector<Entry> entries;
    for (Entry& entry : map.data.entries) {
      if (entry.key != "<<") {
        entries.push_back(std::move(entry));
        continue;
      }
      for (const Node& base :
           entry.value.kind() == Kind::list ? entry.value.items() : std::vector{entry.value}) {
        for (const Entry& inherited : base.entries()) {
          if (map.key_positions.emplace(inherited.key, 0).second) entries.push_back(inherited);
        }
      }
    }
    map.data.entries = std::move(entries);
  }

  const SourceText& source_;
  std::vector<Diagnostic>* repeats_;
  std::vector<Open> open_;
  std::unordered_map<YAML::anchor_t, Finished> anchors_;
  std::optional<Node> root_;
  std::size_t last_position_ = 0;  ///< all before this is known to be right
  std::size_t nodes_ = 0;
  std::size_t bytes_ = 0;
};

/// yaml-cpp may split all of a bracketed value into tokens before its first event, at 100 bytes a token.
void refuse_too_many_items(const SourceText& source) {
  std::size_t items = 0;
  for (std::size_t i = 0; i < source.text().size(); ++i) {
    items += source.at(i) == ',' || source.at(i) == '[' || source.at(i) == '{';
    if (items > most_nodes) source.refuse(i, "the file holds more than 10^6 commas and brackets", size_hint);
  }
}

Node read_document(const SourceText& source, TreeBuilder& builder) {
  refuse_too_many_items(source);
  std::istringstream stream(source.text());
  try {
    // The builder refuses the start of a second document, so this ends.
    for (YAML::Parser parser(stream); parser.HandleNextDocument(builder);) continue;
  } catch (const YAML::Exception& error) {
    builder.explain(error);
  }
  return builder.root();
}

/// `text` with a space before the bracket of `key`. So that a list of many such lines is read only once more,
/// the same is done in each later line that has the same start, up to the key.
std::string with_space_in(const std::string& text, const TreeBuilder::TightKey& key) {
  const std::size_t colon = key.position + key.text.size() - 2;
  const std::size_t line = text.rfind('\n', colon) + 1;
  const std::string start = text.substr(line, colon + 2 - line);
  std::string spaced;
  std::size_t done = 0;
  for (std::size_t at = line; at != std::string::npos; at = text.find(start, done)) {
    const std::size_t bracket = at + start.size() - 1;
    spaced.append(text, done, bracket - done);
    if (at == line || text[at - 1] == '\n') spaced += ' ';
    done = bracket;
  }
  return spaced.append(text, done);
}

}  // namespace

void check_size(std::uintmax_t bytes, const std::string& file_name) {
  if (bytes > most_bytes) throw UserError({file_name, 1, 1}, "the file is larger than 16 MiB", size_hint);
}

Node parse(std::string_view text, const std::string& file_name) {
  check_size(text.size(), file_name);
  const SourceText source(text, file_name);
  TreeBuilder builder(source, nullptr);
  return read_document(source, builder);
}

Node parse_as_python(std::string_view text, const std::string& file_name, std::vector<Diagnostic>& repeats) {
  check_size(text.size(), file_name);
  // Python's libraries need no space between a colon and a bracket, and yaml-cpp does. Each such place makes
  // it start again, so there is a bound on the bytes that are read.
  constexpr std::size_t most_bytes_again = std::size_t{4} << 20;
  const std::size_t earlier = repeats.size();
  std::string spaced(text);
  for (std::size_t read = spaced.size();; read += spaced.size()) {
    const SourceText source(spaced, file_name);
    TreeBuilder builder(source, &repeats);
    try {
      return read_document(source, builder);
    } catch (const UserError&) {
      const auto key = builder.tight_key();
      if (!key || read > most_bytes_again) throw;
      spaced = with_space_in(source.text(), *key);
      repeats.resize(earlier);
    }
  }
}

}  // namespace gavel::yaml
