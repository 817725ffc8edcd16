#include "storage/files/files.h"

#include <png.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

namespace undercroft::storage {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace

Result<Bytes> read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return fail("cannot read {}: {}", path.string(), error.message());
  if (size > max_bytes) {
    return fail("{} is too large: it has {} bytes, and the limit is {}", path.string(), size,
                max_bytes);
  }
  Bytes bytes(size);
  std::ifstream file(path, std::ios::binary);
  file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  if (!file) return fail("cannot read {}: {}", path.string(), last_error());
  return bytes;
}

Result<void> write_file(const std::filesystem::path& path, ByteView bytes) {
  std::ofstream file(path, std::ios::binary);
  if (!file) return fail("cannot write {}: {}", path.string(), last_error());
  file << as_text(bytes);
  file.close();
  if (file) return {};
  const std::string cause = last_error();
  // Half a file would pass for a whole one.
  if (std::error_code ignored; is_regular_file(std::filesystem::symlink_status(path, ignored))) {
    std::filesystem::remove(path, ignored);
  }
  return fail("cannot write {}: {}", path.string(), cause);
}

Bytes encode_png(const Image& image) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = image.width;
  png.height = image.height;
  png.format = PNG_FORMAT_RGBA;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  Bytes bytes(size);
  // With room for the worst case, only an image of no pixels fails, and that is a bug.
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) ==
      0) {
    std::abort();
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace undercroft::storage
