#include "replica/peer/disk_thread.h"

#include <utility>

namespace undercroft {

DiskThread::DiskThread() : thread_([this](const std::stop_token& stop) { run(stop); }) {}

void DiskThread::post(std::function<void()> job) {
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(std::move(job));
  posted_.notify_one();
}

void DiskThread::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (posted_.wait(lock, stop, [&] { return !jobs_.empty(); })) {
    const std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job();
    lock.lock();
  }
}

}  // namespace undercroft
