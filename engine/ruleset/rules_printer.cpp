#include "engine/ruleset/rules_toml.h"
#include "engine/ruleset/schema.h"

namespace undercroft {

std::string print_rules(Rules rules) {
  std::string text =
      "# A whole ruleset. Delete the next line, and the default fills in what you leave out.\n"
      "complete = true\n";
  const ruleset::Schema schema(rules);
  for (const ruleset::Section& section : schema.figures()) {
    if (!section.path.empty()) text += fmt::format("\n[{}]\n", section.path);
    for (const ruleset::Field& field : section.fields) {
      text += fmt::format("{} = {}\n", field.key, field.spelled());
    }
  }
  return text;
}

}  // namespace undercroft
