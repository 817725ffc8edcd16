// A party that plays real `undercroft --stdio` processes, joined over loopback.
#pragma once

#include <filesystem>
#include <string>

#include "tools/bot/party.h"

namespace undercroft::bot {

/// Each member gets a folder of its own under `data`, where the world stays afterwards.
Result<PartyReport> play_processes(const std::string& program, const std::filesystem::path& data,
                                   const PartyOptions& options);

}  // namespace undercroft::bot
