#include "judge/yaml/emit.hpp"

#include <yaml-cpp/emitter.h>

#include <stdexcept>

#include "checkers/number.hpp"

namespace gavel::yaml {

struct Value::Writer {
  YAML::Emitter out;

  void write_key(const std::string& key) {
    // Users name some keys, and the emitter would leave `01` or `<<` bare, where they are more than text.
    const bool is_plain = key.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
    out << YAML::Key;
    if (!is_plain) out << YAML::DoubleQuoted;
    out << key << YAML::Value;
  }

  void write(const Value& value) {
    if (value.kind_ == Kind::text) {
      out << YAML::DoubleQuoted << value.scalar_;
    } else if (value.kind_ == Kind::word) {
      out << value.scalar_;
    } else if (value.kind_ == Kind::list || value.kind_ == Kind::block_list) {
      if (value.kind_ == Kind::list) out << YAML::Flow;
      out << YAML::BeginSeq;
      for (const Value& item : value.children_) write(item);
      out << YAML::EndSeq;
    } else {
      if (value.kind_ == Kind::one_line_map) out << YAML::Flow;
      out << YAML::BeginMap;
      for (std::size_t index = 0; index < value.keys_.size(); ++index) {
        write_key(value.keys_[index]);
        write(value.children_[index]);
      }
      out << YAML::EndMap;
    }
  }
};

Value Value::number(double number) { return word(real_text(number)); }

Value Value::texts(const std::vector<std::string>& texts) {
  Value list(Kind::list, "");
  for (const std::string& item : texts) list.children_.push_back(text(item));
  return list;
}

Value Value::words(const std::vector<std::string>& words) {
  Value list(Kind::list, "");
  for (const std::string& item : words) list.children_.push_back(word(item));
  return list;
}

Value Value::list_of(std::vector<Value> items) {
  Value list(Kind::block_list, "");
  list.children_ = std::move(items);
  return list;
}

Value& Value::add(std::string key, Value value) {
  keys_.push_back(std::move(key));
  children_.push_back(std::move(value));
  return *this;
}

std::string Value::document() const {
  Writer writer;
  writer.write(*this);
  if (!writer.out.good()) throw std::logic_error("cannot write YAML: " + writer.out.GetLastError());
  return std::string(writer.out.c_str(), writer.out.size()) + "\n";
}

}  // namespace gavel::yaml
