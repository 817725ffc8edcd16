// The JSON in the line protocol's answers.
#pragma once

#include <string>

#include "net/mesh.h"
#include "replica/snapshot.h"

namespace undercroft::line {

/// These are one line each.
std::string status_json(const Snapshot& world, const net::Reachability& reachability,
                        bool headless);
/// Every figure, under the tables and keys of a ruleset's file.
std::string rules_json(Rules rules);
std::string rekey_json(const net::Reachability& reachability, const event::Answer& answer);
std::string recap_json(const Snapshot& world);
std::string next_world_json(const Snapshot& world, const net::Reachability& reachability);
std::string tag_json(Tag tag);

}  // namespace undercroft::line
