#include "engine/ruleset/rules_bytes.h"

#include <algorithm>
#include <set>

#include "engine/ruleset/schema.h"

namespace undercroft {
namespace {

using ruleset::Field;
using ruleset::Numbers;
using ruleset::Schema;
using ruleset::Section;

void append_count(Bytes& out, std::size_t count) {
  out.push_back(static_cast<std::uint8_t>(count));
}

void append_text(Bytes& out, std::string_view text) {
  append_count(out, text.size());
  append(out, as_bytes(text));
}

template <typename Traits>
void append_names(Bytes& out, const std::vector<Traits>& kinds) {
  append_number(out, static_cast<std::uint16_t>(kinds.size()));
  for (const Traits& kind : kinds) append_text(out, kind.name);
}

void append_section(Bytes& out, Section& section) {
  std::erase_if(section.fields, [](const Field& field) { return field.is_unset(); });
  if (section.fields.empty()) return;
  std::ranges::sort(section.fields, {}, &Field::key);
  append_text(out, section.path);
  append_count(out, section.fields.size());
  for (const Field& field : section.fields) {
    const Numbers numbers = field.get();
    append_text(out, field.key);
    append_count(out, numbers.size());
    for (const int number : numbers) {
      append_number(out, static_cast<std::uint16_t>(number));
      append_number(out, static_cast<std::uint8_t>(number >> 16));
    }
  }
}

std::string_view read_text(ByteReader& in) { return as_text(in.take(in.number<std::uint8_t>())); }

/// Gives `kinds` their names. False unless those are valid, and in the order of their numbers.
template <typename Traits>
bool read_names(ByteReader& in, std::span<const std::string_view> standard,
                std::vector<Traits>& kinds) {
  const std::size_t count = in.number<std::uint16_t>();
  if (count > kMaxKinds) return false;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < count; ++i) {
    names.emplace_back(read_text(in));
    kinds.push_back({.name = names.back()});
  }
  return std::ranges::all_of(names, ruleset::is_kind_name) &&
         names == ruleset::in_numbered_order(standard, {names.begin(), names.end()});
}

bool read_section(ByteReader& in, const std::vector<Section>& sections) {
  const auto section = std::ranges::find(sections, read_text(in), &Section::path);
  if (section == sections.end()) return false;
  for (int left = in.number<std::uint8_t>(); left > 0; --left) {
    const Field* field = section->find(read_text(in));
    Numbers numbers(in.number<std::uint8_t>());
    for (int& number : numbers) {
      number = in.number<std::uint16_t>();
      number |= in.number<std::uint8_t>() << 16;
    }
    if (field == nullptr || !field->allows(numbers)) return false;
    field->set(numbers);
  }
  return in.ok();
}

bool read_rules(ByteView bytes, Rules& rules) {
  ByteReader in(bytes);
  if (bytes.size() > kMaxRulesBytes || !read_names(in, kStandardMonsters, rules.monsters) ||
      !read_names(in, kStandardItems, rules.items)) {
    return false;
  }
  const Schema schema(rules);
  const std::vector<Section> sections = schema.sections();
  while (!in.rest().empty()) {
    if (!read_section(in, sections)) return false;
  }
  return true;
}

}  // namespace

Bytes encode_rules(Rules rules) {
  Bytes out;
  append_names(out, rules.monsters);
  append_names(out, rules.items);
  const Schema schema(rules);
  std::vector<Section> sections = schema.figures();
  std::ranges::sort(sections, {}, &Section::path);
  for (Section& section : sections) append_section(out, section);
  return out;
}

Result<Rules> decode_rules(ByteView bytes) {
  Rules rules;
  if (!read_rules(bytes, rules) || ruleset::find_mistake(rules) ||
      !std::ranges::equal(encode_rules(rules), bytes)) {
    return fail("the ruleset holds something that this version does not know");
  }
  return rules;
}

}  // namespace undercroft
