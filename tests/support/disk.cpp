#include "tests/support/disk.h"

#include <stdexcept>

#include "base/digest.h"
#include "base/files.h"

namespace undercroft::test {

namespace fs = std::filesystem;

Bytes contents_of(const fs::path& file) { return read_file(file, SIZE_MAX).value(); }

void write_over(const fs::path& file, ByteView bytes) {
  // ext4 waits for the disk when a file is emptied and rewritten, but not when it is made anew.
  fs::remove(file);
  if (!write_file(file, bytes)) throw std::runtime_error("cannot write " + file.string());
}

void flip_bit(const fs::path& file, std::size_t bit) {
  Bytes bytes = contents_of(file);
  bytes.at(bit / 8) ^= 1U << (bit % 8);
  write_over(file, bytes);
}

void corrupt_text(const fs::path& file, std::string_view text) {
  Bytes bytes = contents_of(file);
  std::size_t at = as_text(bytes).find(text);
  if (at == std::string_view::npos) throw std::runtime_error("the file does not hold that text");
  for (; at != std::string_view::npos; at = as_text(bytes).find(text)) bytes[at] ^= 1U;
  write_over(file, bytes);
}

std::map<std::string, std::string> fingerprint(const fs::path& folder) {
  std::map<std::string, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().filename() == ".lock") continue;  // Windows has it while a world is open.
    files[entry.path().lexically_relative(folder).generic_string()] =
        entry.is_regular_file() ? to_hex(digest_of(contents_of(entry))) : "";
  }
  return files;
}

}  // namespace undercroft::test
