// An open file or socket, which is closed when the object goes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <type_traits>
#include <utility>

#include "base/os/system.h"

namespace undercroft::os {

/// A file descriptor, or the number of a Windows handle. On both systems -1 means none.
using Handle = std::conditional_t<kIsWindows, std::intptr_t, int>;

template <void (*Close)(Handle)>
class OwnedHandle {
 public:
  explicit OwnedHandle(Handle number = -1) : number_(number) {}
  OwnedHandle(OwnedHandle&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  OwnedHandle& operator=(OwnedHandle&& other) noexcept {
    OwnedHandle taken(std::move(other));
    std::swap(number_, taken.number_);
    return *this;
  }
  ~OwnedHandle() {
    if (is_open()) Close(number_);
  }

  [[nodiscard]] Handle number() const { return number_; }
  [[nodiscard]] bool is_open() const { return number_ != -1; }

 private:
  Handle number_;
};

void close_descriptor(Handle number);
void close_socket(Handle number);

using Descriptor = OwnedHandle<close_descriptor>;
using Socket = OwnedHandle<close_socket>;

/// Whether `path` leads to this very file or folder.
bool is_at(const Descriptor& opened, const std::filesystem::path& path);

}  // namespace undercroft::os
