#include <algorithm>
#include <optional>

#include "checkers/number.hpp"
#include "checkers/suggestion.hpp"
#include "judge/yaml/node_data.hpp"
#include "judge/yaml/yaml.hpp"

namespace gavel::yaml {
namespace {

std::string description(const Node::Data& data) {
  if (data.kind == Node::Kind::scalar) return shown(data.text);
  if (data.kind == Node::Kind::null) return "nothing";
  return data.kind == Node::Kind::list ? "a list" : "keys with values";
}

[[noreturn]] void refuse(const Node::Data& data, const std::string& expected, const std::string& hint) {
  throw UserError(data.place, "expected " + expected + " here, got " + description(data), hint);
}

/// `text` with its exponent multiplied out, if it is a whole number; one too long for 64 bits stays so.
std::optional<std::string> as_plain_integer(std::string_view text) {
  const std::optional<Decimal> number = parse_decimal(text);
  if (!number) return std::nullopt;
  std::string digits = std::string(number->whole) + std::string(number->fraction);
  if (digits.find_first_not_of('0') == std::string::npos) return "0";
  std::int64_t zeros = number->exponent - std::ssize(number->fraction);
  for (; digits.back() == '0'; digits.pop_back()) ++zeros;
  if (zeros < 0) return std::nullopt;
  return (number->negative ? "-" : "") + digits + std::string(std::min<std::size_t>(zeros, 20), '0');
}

}  // namespace

Node::Kind Node::kind() const { return data_->kind; }

const Place& Node::place() const { return data_->place; }

const std::string& Node::text() const {
  if (kind() == Kind::scalar) return data_->text;
  refuse(*data_, "a single value",
         kind() == Kind::null ? "write one" : "quote a value that starts with '[' or '{', or holds ': '");
}

Place Node::text_place() const {
  return kind() == Kind::scalar ? Place{place().file, data_->text_line, data_->text_column} : place();
}

std::int64_t Node::integer(std::int64_t lo, std::int64_t hi) const {
  const std::string hint = "write one in " + std::to_string(lo) + ".." + std::to_string(hi);
  const std::optional<std::string> plain = as_plain_integer(data_->text);
  if (!plain) refuse(*data_, "a whole number", hint);
  const std::optional<std::int64_t> value = parse_integer(*plain);
  if (!value || *value < lo || *value > hi) {
    throw UserError(place(), "the number " + printable(data_->text, 40) + " is out of range", hint);
  }
  return *value;
}

double Node::number() const {
  if (const std::optional<double> value = parse_real(data_->text)) return *value;
  refuse(*data_, "a number", "write it as in 25, 0.5 or 1e-6");
}

bool Node::boolean() const {
  const std::string& word = data_->text;
  if (word == "true" || word == "True" || word == "TRUE") return true;
  if (word == "false" || word == "False" || word == "FALSE") return false;
  refuse(*data_, "a truth value", "write true or false");
}

const std::vector<Node>& Node::items() const {
  if (kind() != Kind::list) refuse(*data_, "a list", "write [a, b], or each item on a line after '- '");
  return data_->items;
}

std::vector<Node> Node::one_or_many() const {
  if (kind() == Kind::scalar) return {*this};
  if (kind() != Kind::list) refuse(*data_, "a value or a list", "write a, or [a, b]");
  return data_->items;
}

const std::vector<Entry>& Node::entries() const {
  if (kind() == Kind::map || kind() == Kind::null) return data_->entries;
  refuse(*data_, "keys with values",
         kind() == Kind::list ? "write 'key: value', with no '-' or '[' before it"
                              : "write 'key: value', with a space after the colon");
}

const Node* Node::find(std::string_view key) const {
  const auto entry = std::ranges::find(entries(), key, &Entry::key);
  return entry == entries().end() ? nullptr : &entry->value;
}

const Node& Node::at(std::string_view key) const {
  if (const Node* value = find(key)) return *value;
  throw UserError(place(), "the key " + shown(key) + " is missing",
                  "add '" + std::string(key) + ": ...' here");
}

void Node::allow_only(const std::vector<std::string>& keys) const {
  for (const Entry& entry : entries()) {
    if (std::ranges::find(keys, entry.key) != keys.end()) continue;
    throw UserError(entry.place, "unknown key " + shown(entry.key), suggestion(entry.key, keys));
  }
}

}  // namespace gavel::yaml
