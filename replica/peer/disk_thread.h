// The one thread that waits for the disk, so that nothing else has to.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace undercroft {

class DiskThread {
 public:
  DiskThread();

  /// Jobs run one at a time, in order. Those still queued at destruction run first.
  void post(std::function<void()> job);

 private:
  void run(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::deque<std::function<void()>> jobs_;
  std::jthread thread_;
};

}  // namespace undercroft
