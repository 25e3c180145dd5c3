#include "judge/grading/record.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <stdexcept>

namespace gavel {
namespace {

[[noreturn]] void refuse_damaged_record() { throw std::runtime_error("a stored record is damaged"); }

}  // namespace

std::string Record::write(const std::function<void(Record&)>& fields) {
  nlohmann::json map;
  map["version"] = kVersion;
  Record record(map, false, Empty::left_out);
  fields(record);
  std::string packed;
  nlohmann::json::to_cbor(map, packed);
  // A batch keeps many of these in memory.
  packed.shrink_to_fit();
  return packed;
}

void Record::read(std::string_view packed, const std::function<void(Record&)>& fields) {
  try {
    nlohmann::json map = nlohmann::json::from_cbor(packed);
    if (const auto version = map.at("version").get<std::uint64_t>(); version != kVersion) {
      throw std::runtime_error("a stored record has version " + std::to_string(version) +
                               ", and this Gavel reads version " + std::to_string(kVersion));
    }
    Record record(map, true, Empty::left_out);
    fields(record);
  } catch (const nlohmann::json::exception&) {
    refuse_damaged_record();
  }
}

bool Record::has(const char* name) const { return name == nullptr || map_.contains(std::string_view(name)); }

nlohmann::json& Record::place(const char* name) {
  return name == nullptr ? map_ : map_[std::string_view(name)];
}

template <typename Value>
void Record::scalar(const char* name, Value& value) {
  if (is_reading_) {
    value = has(name) ? place(name).get<Value>() : Value();
  } else if (value != Value() || empty_ == Empty::kept) {
    place(name) = value;
  }
}

void Record::field(const char* name, bool& value) { scalar(name, value); }
void Record::field(const char* name, std::uint64_t& value) { scalar(name, value); }
void Record::field(const char* name, double& value) { scalar(name, value); }

void Record::field(const char* name, Duration& value) {
  auto ticks = value.count();
  scalar(name, ticks);
  if (is_reading_) value = Duration(ticks);
}

void Record::field(const char* name, std::string& value) {
  if (!is_reading_) {
    if (!value.empty() || empty_ == Empty::kept)
      place(name) = nlohmann::json::binary(std::vector<std::uint8_t>(value.begin(), value.end()));
  } else if (has(name)) {
    const nlohmann::json::binary_t& bytes = place(name).get_binary();
    value.assign(bytes.begin(), bytes.end());
  } else {
    value.clear();
  }
}

void Record::field(const char* name, std::filesystem::path& value) {
  std::string text = value;
  field(name, text);
  if (is_reading_) value = std::move(text);
}

std::size_t Record::choose(const char* name, std::size_t index, std::span<const std::string_view> names) {
  if (!is_reading_) {
    place(name) = names[index];
    return index;
  }
  const auto found = std::ranges::find(names, place(name).get_ref<const std::string&>());
  if (found == names.end()) refuse_damaged_record();
  return found - names.begin();
}

std::size_t Record::size_of(const char* name) { return has(name) ? place(name).size() : 0; }

Record Record::item(const char* name, std::size_t index) {
  return {place(name)[index], is_reading_, Empty::kept};
}

}  // namespace gavel
