// The commands of the line protocol, from text to values.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "replica/actions.h"

namespace undercroft::line {

/// Without its line end. The longest chat message fits, in any script.
inline constexpr std::size_t kMaxLineBytes = 8192;

namespace request {

struct Status {};
struct Rules {};
struct Stop {};
struct Spawn {
  std::string kind;  ///< Only the world can say whether it has one.
};
struct Image {
  std::string name;
};
struct Rekey {
  std::vector<PlayerId> shut_out;
};
struct Call {
  std::string code;
};
struct Recap {};
struct Again {
  std::string seed;  ///< Empty for a random one.
};
struct Follow {};
struct Quit {};

}  // namespace request

using Request = std::variant<Action, request::Status, request::Rules, request::Stop, request::Spawn,
                             request::Image, request::Rekey, request::Call, request::Recap,
                             request::Again, request::Follow, request::Quit>;

/// Splits a stream into commands, wherever its reads end. It accepts CRLF, a byte-order mark,
/// letter case and extra spaces, and skips blank lines. A malformed line gives one error.
class RequestReader {
 public:
  std::vector<Result<Request>> read(std::string_view bytes);

 private:
  /// The line so far, up to one byte more than the limit.
  std::string line_;
};

}  // namespace undercroft::line
