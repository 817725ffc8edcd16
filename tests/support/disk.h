// Looking at files, and damaging them as disks do.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "base/bytes.h"

namespace undercroft::test {

Bytes contents_of(const std::filesystem::path& file);
void write_over(const std::filesystem::path& file, ByteView bytes);
void flip_bit(const std::filesystem::path& file, std::size_t bit);
/// Flips a bit in every place where the file holds `text`.
void corrupt_text(const std::filesystem::path& file, std::string_view text);

/// Every file and folder below `folder`, by its path from there, with the digest of its contents.
std::map<std::string, std::string> fingerprint(const std::filesystem::path& folder);

}  // namespace undercroft::test
