#include "base/compress.h"

#include <zstd.h>

namespace undercroft {

Bytes compress(ByteView plain) {
  // On a dungeon, level 19 saves a few hundred bytes more and takes over twenty times as long.
  constexpr int kLevel = 9;
  Bytes frame(ZSTD_compressBound(plain.size()));
  frame.resize(ZSTD_compress(frame.data(), frame.size(), plain.data(), plain.size(), kLevel));
  return frame;
}

Result<Bytes> decompress(ByteView frame, std::size_t max_size) {
  const unsigned long long claimed = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (claimed == ZSTD_CONTENTSIZE_ERROR || claimed == ZSTD_CONTENTSIZE_UNKNOWN) {
    return fail("the compressed data is damaged: it has no zstd header with a size");
  }
  if (claimed > max_size) {
    return fail("the compressed data claims {} bytes; the limit is {}", claimed, max_size);
  }
  Bytes plain(claimed);
  const std::size_t size = ZSTD_decompress(plain.data(), plain.size(), frame.data(), frame.size());
  if (ZSTD_isError(size) != 0) {
    return fail("the compressed data is damaged: {}", ZSTD_getErrorName(size));
  }
  return plain;
}

}  // namespace undercroft
