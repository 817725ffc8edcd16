// Linked in place of the engine's own default ruleset: a later release that has changed every
// figure and added kinds.
#include "engine/ruleset/built_in.h"
#include "engine/ruleset/rules_toml.h"
#include "tests/support/disk.h"
#include "tests/support/paths.h"
#include "tests/support/rulesets.h"

namespace undercroft {

std::string_view ruleset::default_toml() {
  static const std::string changed = [] {
    std::string text(
        as_text(test::contents_of(test::source_directory() / "engine/ruleset/default.toml")));
    text += "[monsters.adder]\nlike = 'rat'\n[items.amber]\nlike = 'gem'\n";
    return print_rules(test::with_every_figure_changed(parse_rules(text, nullptr).value()));
  }();
  return changed;
}

}  // namespace undercroft
