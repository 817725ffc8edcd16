#include "engine/ruleset/field.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/rules/being.h"

namespace undercroft::ruleset {
namespace {

bool has_shape(const Field& field, const Numbers& numbers) {
  switch (field.shape) {
    case Shape::One:
      return numbers.size() == 1;
    case Shape::Optional:
      return numbers.size() <= 1;
    case Shape::Range:
      return numbers.empty() || (numbers.size() == 2 && numbers[0] <= numbers[1]);
    case Shape::List:
      return numbers.size() <= kMaxListEntries && (field.may_be_empty || !numbers.empty());
  }
  return false;
}

std::string spell_one(const Field& field, int number) {
  switch (field.form) {
    case Form::Number:
      return fmt::format("{}", number);
    case Form::Ticks:
      return fmt::format("{}", number * kTickMs);
    case Form::Flag:
      return number != 0 ? "true" : "false";
    case Form::Colour:
      return fmt::format("\"#{:06x}\"", number);
    case Form::Name:
      return fmt::format("\"{}\"", field.names[number]);
  }
  return {};
}

}  // namespace

bool Field::allows(const Numbers& numbers) const {
  return has_shape(*this, numbers) &&
         std::ranges::all_of(numbers, [this](int it) { return it >= least && it <= most; });
}

bool Field::is_unset() const {
  const Numbers numbers = get();
  return numbers.empty() || (shape == Shape::One && numbers.front() == 0);
}

std::string Field::expectation() const {
  if (shape == Shape::Range) {
    return fmt::format("[FIRST, LAST], rising from {} to {}, or [] for none", least, most);
  }
  if (shape == Shape::List && form == Form::Number) {
    return fmt::format("a list of up to {} whole numbers, each from {} to {}", kMaxListEntries,
                       least, most);
  }
  if (shape == Shape::List) {
    return fmt::format("a list of {} to {} names, such as [\"{}\"]", may_be_empty ? 0 : 1,
                       kMaxListEntries, names.front());
  }
  switch (form) {
    case Form::Number:
      return fmt::format("a whole number from {} to {}", least, most);
    case Form::Ticks:
      return fmt::format("a multiple of {} from {} to {}", kTickMs, least * kTickMs,
                         most * kTickMs);
    case Form::Flag:
      return "true or false";
    case Form::Colour:
      return R"(a colour such as "#80c040", or "none")";
    case Form::Name:
      return fmt::format("a name in quotes, such as \"{}\"", names.front());
  }
  return {};
}

std::string Field::spelled() const {
  std::vector<std::string> entries;
  for (const int number : get()) entries.push_back(spell_one(*this, number));
  if (shape == Shape::Range || shape == Shape::List) {
    return fmt::format("[{}]", fmt::join(entries, ", "));
  }
  return entries.empty() ? "\"none\"" : entries.front();
}

}  // namespace undercroft::ruleset
