#include "net/live/resolver.h"

#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "base/os/udp.h"

namespace undercroft::net {
namespace {

constexpr std::size_t kMaxLookUpsAtOnce = 16;

}  // namespace

Result<std::vector<Ip>> look_up_host(const std::string& host) {
  Result<std::vector<Ip>> ips = os::look_up(host);
  if (!ips) return ips;
  std::erase_if(*ips, [](const Ip& ip) { return scope_of(ip) == Scope::Nowhere; });
  if (ips->empty()) return fail("{} is not the address of one machine", host);
  return ips;
}

struct Resolver::Shared {
  std::mutex mutex;
  std::function<void()> on_answer;
  std::set<std::string> pending;
  std::vector<Answer> answers;
};

Resolver::Resolver(std::function<void()> on_answer) : shared_(std::make_shared<Shared>()) {
  shared_->on_answer = std::move(on_answer);
}

Resolver::~Resolver() {
  const std::scoped_lock lock(shared_->mutex);
  shared_->on_answer = nullptr;
}

void Resolver::look_up(const std::string& host) {
  const std::scoped_lock lock(shared_->mutex);
  if (shared_->pending.size() == kMaxLookUpsAtOnce || !shared_->pending.insert(host).second) return;
  // Detached, because a lookup cannot be interrupted. The lock keeps it from ending before that,
  // which mingw-w64's thread library needs.
  std::thread([shared = shared_, host] {
    Result<std::vector<Ip>> ips = look_up_host(host);
    const std::scoped_lock finishing(shared->mutex);
    shared->pending.erase(host);
    shared->answers.push_back({host, std::move(ips)});
    if (shared->on_answer) shared->on_answer();
  }).detach();
}

std::vector<Resolver::Answer> Resolver::take_answers() {
  const std::scoped_lock lock(shared_->mutex);
  return std::exchange(shared_->answers, {});
}

}  // namespace undercroft::net
