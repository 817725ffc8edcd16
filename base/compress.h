// zstd, with a cap on what a frame may claim to hold.
#pragma once

#include <cstddef>

#include "base/bytes.h"
#include "base/result.h"

namespace undercroft {

Bytes compress(ByteView plain);
Result<Bytes> decompress(ByteView frame, std::size_t max_size);

}  // namespace undercroft
