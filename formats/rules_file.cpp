#include "formats/rules_file.h"

#include "base/files.h"
#include "base/text.h"
#include "engine/ruleset/rules_toml.h"

namespace undercroft::formats {

Result<Ruleset> read_rules_file(const std::filesystem::path& file) {
  return read_file(file, kMaxRulesTextBytes).and_then([&](const Bytes& contents) {
    return read_rules(as_text(contents), file.string());
  });
}

Result<Ruleset> read_rules(std::string_view contents, std::string_view source) {
  if (contents.size() > kMaxRulesTextBytes) {
    return fail("{} has over {} bytes", source, kMaxRulesTextBytes);
  }
  const Ruleset defaults;
  const Result<Rules> rules = parse_rules(clean_lines(contents), &*defaults);
  if (!rules) return fail("{}, {}", source, clean_text(rules.error().message));
  return Ruleset::of(*rules);
}

}  // namespace undercroft::formats
