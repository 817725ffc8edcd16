#include "base/os/standard_streams.h"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace undercroft::os {

struct StandardInput::Shared {
  void read_until_abandoned() {
    constexpr std::size_t kPieceBytes = 4096;
    for (bool ended = false; !ended;) {
      std::string next = read_standard_input(kPieceBytes);
      ended = next.empty();
      std::unique_lock lock(mutex);
      changed.wait(lock, [this] { return !piece || !on_arrival; });
      if (!on_arrival) return;
      piece = std::move(next);
      on_arrival();
    }
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::optional<std::string> piece;
  std::function<void()> on_arrival;  ///< Null once the StandardInput is gone.
};

StandardInput::StandardInput(std::function<void()> on_arrival)
    : shared_(std::make_shared<Shared>()) {
  // The lock keeps the thread from ending before it is detached. After that, mingw-w64's thread
  // library can fail to run the next thread that starts.
  const std::scoped_lock lock(shared_->mutex);
  shared_->on_arrival = std::move(on_arrival);
  std::thread(&Shared::read_until_abandoned, shared_).detach();
}

StandardInput::~StandardInput() {
  const std::scoped_lock lock(shared_->mutex);
  shared_->on_arrival = nullptr;
  shared_->changed.notify_one();
}

std::optional<std::string> StandardInput::take() {
  const std::scoped_lock lock(shared_->mutex);
  shared_->changed.notify_one();
  return std::exchange(shared_->piece, std::nullopt);
}

}  // namespace undercroft::os
