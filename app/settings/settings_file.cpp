#include "app/settings/settings_file.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "base/files.h"
#include "base/text.h"
#include "net/diagnosis.h"
#include "net/invite.h"

namespace undercroft {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kMaxSettingsBytes = 1 << 20;

/// `text` must be JSON apart from its comments.
std::optional<int> first_comment_line(std::string_view text) {
  try {
    [[maybe_unused]] const Json strict = Json::parse(text);
    return std::nullopt;
  } catch (const Json::parse_error& error) {
    return 1 + static_cast<int>(std::ranges::count(text.substr(0, error.byte), '\n'));
  }
}

Result<SettingsDocument> parse_document(std::string_view text) {
  Json document;
  try {
    document = Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Json::exception& error) {
    // What comes before the first space is the library's own error number.
    const std::string_view what = error.what();
    return fail("it is not JSON ({})", what.substr(what.find(' ') + 1));
  }
  if (!document.is_object()) return fail("it is not a JSON object");
  Json folded = Json::object();
  for (const auto& [name, value] : document.items()) folded[fold_text(name)] = std::move(value);
  return SettingsDocument{std::move(folded), first_comment_line(text)};
}

}  // namespace

std::filesystem::path settings_file(const std::filesystem::path& data) {
  return data / "settings.json";
}

Result<SettingsDocument> read_settings_file(const std::filesystem::path& data) {
  const std::filesystem::path file = settings_file(data);
  std::error_code ignored;
  if (!exists(file, ignored)) return SettingsDocument{Json::object()};
  const Result<Bytes> bytes = read_file(file, kMaxSettingsBytes);
  if (!bytes) return fail(bytes);
  Result<SettingsDocument> document = parse_document(as_text(*bytes));
  if (!document) return fail("cannot use {}: {}", file.string(), document.error().message);
  return document;
}

Result<std::string> read_stun_server(const Json& value) {
  if (!value.is_string()) return fail("\"{}\" must be text", kStunServerSetting);
  const Result<net::HostPort> server = net::parse_stun_server(value.get<std::string>());
  if (!server) return fail("\"{}\": {}", kStunServerSetting, server.error().message);
  return to_string(*server);
}

Result<std::string> load_stun_server(const std::filesystem::path& data) {
  const Result<SettingsDocument> document = read_settings_file(data);
  if (!document) return fail(document);
  const auto value = document->entries.find(kStunServerSetting);
  if (value == document->entries.end()) return std::string(net::kDefaultStunServer);
  Result<std::string> server = read_stun_server(*value);
  if (server) return server;
  return fail("cannot use {}: {}", settings_file(data).string(), server.error().message);
}

}  // namespace undercroft
