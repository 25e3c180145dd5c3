#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "judge/run/verdict.hpp"
#include "judge/system/units.hpp"

namespace gavel {

/// The named fields of a stored value: a CBOR map that is being written or read. A type lists its fields in
/// one function that serves both directions, so the two cannot disagree.
///
/// Texts are byte strings and may hold anything. A field that is empty, zero or false is left out, and is
/// read back as such, so adding one changes neither the version nor the bytes of values that do not use it.
class Record {
 public:
  /// Goes up when a field changes its meaning. Version 1 had positional fields and no CBOR.
  static constexpr std::uint64_t kVersion = 2;

  template <typename Value>
  using Fields = void (*)(Record&, Value&);

  /// Equal values give equal bytes.
  template <typename Value>
  static std::string pack(const Value& value, Fields<Value> fields) {
    // A record that is being written only reads the value.
    return write([&](Record& record) { fields(record, const_cast<Value&>(value)); });
  }

  /// Throws std::runtime_error if the bytes are damaged or have another version.
  template <typename Value>
  static Value unpack(std::string_view packed, Fields<Value> fields) {
    Value value{};
    read(packed, [&](Record& record) { fields(record, value); });
    return value;
  }

  void field(const char* name, std::string& value);
  void field(const char* name, std::filesystem::path& value);
  void field(const char* name, bool& value);
  void field(const char* name, std::uint64_t& value);
  void field(const char* name, double& value);
  void field(const char* name, Duration& value);
  void field(const char* name, Bytes& value) { field(name, value.count); }

  /// An enumerator, by its name in `names`. It is never left out.
  template <typename Enum, typename Names>
  void choice(const char* name, Enum& value, const Names& names) {
    const std::size_t index = choose(name, static_cast<std::size_t>(value), names);
    if (is_reading_) value = static_cast<Enum>(index);
  }
  void field(const char* name, Verdict& value) { choice(name, value, kVerdictNames); }

  template <typename Value>
  void field(const char* name, std::optional<Value>& value) {
    if (is_reading_ && has(name)) value.emplace();
    if (value) Record(*this, Empty::kept).field(name, *value);
  }

  template <typename Value>
  void field(const char* name, std::vector<Value>& values) {
    if (is_reading_) values.resize(size_of(name));
    for (std::size_t index = 0; index < values.size(); ++index)
      item(name, index).field(nullptr, values[index]);
  }

  /// A value that has fields of its own.
  template <typename Value>
  void nested(const char* name, Value& value, Fields<Value> fields) {
    if (is_reading_ && !has(name)) return;
    Record inner(place(name), is_reading_, Empty::left_out);
    fields(inner, value);
  }

  /// A list of such values.
  template <typename Value>
  void list(const char* name, std::vector<Value>& values, Fields<Value> fields) {
    if (is_reading_) values.resize(size_of(name));
    for (std::size_t index = 0; index < values.size(); ++index)
      item(name, index).nested(nullptr, values[index], fields);
  }

  bool is_reading() const { return is_reading_; }

 private:
  enum class Empty : bool { left_out, kept };

  Record(nlohmann::json& map, bool is_reading, Empty empty)
      : map_(map), is_reading_(is_reading), empty_(empty) {}
  Record(const Record& other, Empty empty) : Record(other.map_, other.is_reading_, empty) {}

  static std::string write(const std::function<void(Record&)>& fields);
  static void read(std::string_view packed, const std::function<void(Record&)>& fields);

  /// For these, a null `name` stands for the list item that this record refers to.
  bool has(const char* name) const;
  nlohmann::json& place(const char* name);
  template <typename Value>
  void scalar(const char* name, Value& value);
  std::size_t choose(const char* name, std::size_t index, std::span<const std::string_view> names);

  std::size_t size_of(const char* name);
  Record item(const char* name, std::size_t index);

  nlohmann::json& map_;
  bool is_reading_;
  Empty empty_;
};

}  // namespace gavel
