#include "judge/batch/json_text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <utility>

#include "checkers/counting.hpp"
#include "checkers/text.hpp"

namespace gavel::batch {
namespace {

using JsonKind = JsonValue::Kind;

/// The parser refuses a number that its type of real cannot hold. This one takes 4,932 digits.
using WideJson =
    nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t, std::uint64_t, long double>;

std::string json_string(const std::string& text) { return nlohmann::json(text).dump(-1, ' ', true); }

/// Writes one value in a style, from its parts in their order.
class JsonPrinter {
 public:
  explicit JsonPrinter(JsonStyle style) : style_(style), gap_(style == JsonStyle::compact ? "" : " ") {}

  void scalar(JsonKind kind, const std::string& text) {
    add(kind == JsonKind::string ? string(text) : kind == JsonKind::number ? number(text) : text);
  }
  void key(const std::string& name) { open_.back().members.push_back(string(name) + gap_ + ":" + gap_); }
  void open(JsonKind kind) { open_.push_back({kind}); }

  void close() {
    Container done = std::move(open_.back());
    open_.pop_back();
    if (style_ != JsonStyle::compact) std::ranges::sort(done.members);
    for (const std::string& member : done.members) append(done.text, member);
    const bool is_array = done.kind == JsonKind::array;
    add((is_array ? "[" : "{") + done.text + gap_ + (is_array ? "]" : "}"));
  }

  std::size_t depth() const { return open_.size(); }
  std::string take() { return std::move(result_); }

 private:
  struct Container {
    JsonKind kind;
    std::string text;
    std::vector<std::string> members;
  };

  void append(std::string& list, const std::string& item) const {
    if (!list.empty()) list += gap_ + ",";
    list += gap_;
    list += item;
  }

  void add(std::string value) {
    if (open_.empty()) {
      result_ = std::move(value);
    } else if (open_.back().kind == JsonKind::array) {
      append(open_.back().text, value);
    } else {
      open_.back().members.back() += value;
    }
  }

  std::string string(const std::string& text) const {
    std::string quoted = json_string(text);
    if (style_ == JsonStyle::compact) return quoted;
    std::string token;
    for (const char c : quoted) token += c == ' ' ? std::string_view("\\u0020") : std::string_view(&c, 1);
    return token;
  }

  std::string number(const std::string& text) const {
    if (style_ != JsonStyle::tokens || text.find_first_of(".eE") == std::string::npos) return text;
    const double real = std::strtod(text.c_str(), nullptr);
    if (real == 0) return "0";
    if (std::isinf(real)) return text;
    return real == std::floor(real) ? fmt::format("{:.0f}", real) : fmt::format("{}", real);
  }

  JsonStyle style_;
  std::string gap_;
  std::vector<Container> open_;
  std::string result_;
};

/// Takes the parser's events. It makes a tree of the outer levels, and prints what lies below them.
class JsonCollector {
 public:
  JsonCollector(std::size_t levels, JsonStyle style) : levels_(levels), printer_(style) {}

  bool null() { return scalar(JsonKind::null, "null"); }
  bool boolean(bool value) { return scalar(JsonKind::boolean, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return scalar(JsonKind::number, std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return scalar(JsonKind::number, std::to_string(value)); }
  bool number_float(long double /*value*/, const std::string& text) { return scalar(JsonKind::number, text); }
  bool string(std::string& text) { return scalar(JsonKind::string, std::move(text)); }
  static bool binary(WideJson::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
  bool start_array(std::size_t /*size*/) { return open(JsonKind::array); }
  bool end_object() { return close(JsonKind::object); }
  bool end_array() { return close(JsonKind::array); }

  bool key(std::string& name) {
    if (printer_.depth() > 0) {
      printer_.key(name);
    } else {
      open_.back().keys.push_back(std::move(name));
    }
    return true;
  }

  bool parse_error(std::size_t column, const std::string& token, const std::exception& error) {
    // The library's text is "[its code] parse error at its place: syntax error ... - CAUSE; last read:
    // TOKEN".
    std::string_view cause = error.what();
    cause = cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '")));
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find(']') + 2);
    const bool is_word = token.ends_with('N') || token.ends_with('I');
    error_ = {{"", 0, column},
              "this is not JSON: " + printable(cause, 200),
              is_word && cause.starts_with("invalid") ? "JSON has no NaN, Infinity or None" : ""};
    return false;
  }

  JsonReading finish() {
    if (!open_.empty()) result_ = std::move(open_.front());
    result_.keys.resize(std::min(result_.keys.size(), result_.items.size()));
    return {std::move(result_), std::move(error_)};
  }

 private:
  bool refuse(std::string message) {
    error_ = {{}, std::move(message)};
    return false;
  }

  bool scalar(JsonKind kind, std::string text) {
    if (printer_.depth() == 0 && levels_ > 0) return add({kind, std::move(text)});
    printer_.scalar(kind, text);
    return printer_.depth() > 0 || add({kind, printer_.take()});
  }

  bool open(JsonKind kind) {
    if (open_.size() + printer_.depth() == kDeepestJson)
      return refuse("the JSON has more than " + counted(kDeepestJson, "level"));
    if (open_.size() < levels_) {
      open_.push_back({kind, ""});
    } else {
      printer_.open(kind);
    }
    return true;
  }

  bool close(JsonKind kind) {
    if (printer_.depth() > 0) {
      printer_.close();
      return printer_.depth() > 0 || add({kind, printer_.take()});
    }
    JsonValue done = std::move(open_.back());
    open_.pop_back();
    return add(std::move(done));
  }

  bool add(JsonValue value) {
    if (++values_ > kMostJsonValues)
      return refuse("the job has more than " + counted(kMostJsonValues, "part"));
    if (open_.empty()) {
      result_ = std::move(value);
    } else {
      open_.back().items.push_back(std::move(value));
    }
    return true;
  }

  std::size_t levels_;
  JsonPrinter printer_;
  std::vector<JsonValue> open_;
  std::size_t values_ = 0;
  JsonValue result_;
  std::optional<Diagnostic> error_;
};

/// With no `levels`, the value's text is all of it in `style`, even if it is a string.
JsonReading collect_json(std::string_view text, std::size_t levels, JsonStyle style) {
  JsonCollector collector(levels, style);
  WideJson::sax_parse(text, &collector);
  JsonReading reading = collector.finish();
  // The parser takes this byte for the end of the text.
  if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos)
    reading.error = {
        {"", 0, nul + 1}, "this is not JSON: it has a NUL byte", "write it as UTF-8, not UTF-16"};
  return reading;
}

}  // namespace

std::string JsonValue::json() const {
  if (kind == Kind::string) return json_string(text);
  if (!text.empty()) return text;
  std::string list;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (index > 0) list += ',';
    if (kind == Kind::object) list += json_string(keys[index]) + ":";
    list += items[index].json();
  }
  return kind == Kind::object ? "{" + list + "}" : "[" + list + "]";
}

JsonReading read_json(std::string_view text, std::size_t levels) {
  return collect_json(text, std::max<std::size_t>(levels, 1), JsonStyle::compact);
}

std::optional<std::string> restyled(std::string_view json, JsonStyle style) {
  JsonReading reading = collect_json(json, 0, style);
  if (reading.error) return std::nullopt;
  return std::move(reading.value.text);
}

}  // namespace gavel::batch
