// A party of bots on the simulator: the real line protocol and replica cores, with no real time.
#pragma once

#include "tools/bot/party.h"

namespace undercroft::sim {

using bot::PartyOptions;
using bot::PartyReport;

/// The same options give the same run.
Result<PartyReport> play_party(const PartyOptions& options);

}  // namespace undercroft::sim
