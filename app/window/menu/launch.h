// Hosting or joining on a thread of its own, so that the window keeps drawing meanwhile.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "replica/peer.h"

namespace undercroft::window {

template <typename T>
bool is_ready(const std::future<T>& future) {
  return future.valid() && future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

class Launch {
 public:
  using Outcome = Result<std::unique_ptr<Peer>>;
  using Job = std::function<Outcome(const PeerOptions&)>;

  Launch(PeerOptions options, Job job) {
    options.cancel = cancel_.get_token();
    options.progress = [this](const std::string& text) {
      const std::scoped_lock lock(mutex_);
      progress_ = text;
      waiting_.reset();  // A join that waits reports no progress until it has a link.
    };
    options.on_waiting = [this](const net::Waiting& waiting) {
      const std::scoped_lock lock(mutex_);
      waiting_ = waiting;
    };
    outcome_ = std::async(std::launch::async, std::move(job), std::move(options));
  }
  /// Cancels the job, and waits for it.
  ~Launch() { cancel(); }
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;

  void cancel() { cancel_.request_stop(); }
  [[nodiscard]] bool cancelled() const { return cancel_.stop_requested(); }
  [[nodiscard]] bool finished() const { return is_ready(outcome_); }
  Outcome take() { return outcome_.get(); }

  [[nodiscard]] std::string progress() {
    const std::scoped_lock lock(mutex_);
    return progress_;
  }

  /// Set while nobody answers a join.
  [[nodiscard]] std::optional<net::Waiting> waiting() {
    const std::scoped_lock lock(mutex_);
    return waiting_;
  }

 private:
  std::stop_source cancel_;
  std::mutex mutex_;
  std::string progress_ = "lighting the torches";
  std::optional<net::Waiting> waiting_;
  std::future<Outcome> outcome_;  ///< Last, so that the job ends before the members that it uses.
};

}  // namespace undercroft::window
