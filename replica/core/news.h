// Tells the player what a change of the facts means for them.
#pragma once

#include <optional>

#include "replica/core/context.h"

namespace undercroft {

/// `before` is what was known under the same key.
void tell_news(Context& context, const std::optional<Fact>& before, const Fact& after);

}  // namespace undercroft
