#include "net/wire/enet_platform.h"

#include <enet/enet.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <span>
#include <utility>

#include "base/os/shared_library.h"
#include "net/core/limits.h"
#include "net/wire/envelope.h"

namespace undercroft::net {
namespace {

// ENet's platform functions take no argument of ours.
thread_local EnetSocket* current_socket = nullptr;
thread_local Millis current_time = 0;
thread_local bool socket_was_created = false;

std::uint32_t datagram_tag(const TagKey& key, std::uint32_t request_id, ByteView datagram) {
  std::array<std::uint8_t, kMaxDatagramBytes> hashed;
  assert(datagram.size() + sizeof request_id <= hashed.size());
  auto end = std::ranges::copy(datagram, hashed.begin()).out;
  for (int shift = 0; shift < 32; shift += 8)
    *end++ = static_cast<std::uint8_t>(request_id >> shift);
  return static_cast<std::uint32_t>(tag_of(key, {hashed.begin(), end}));
}

/// Calls the library's own `Function`.
template <auto Function, typename... Arguments>
auto pass_through(const char* name, Arguments... arguments) {
  static const auto own = reinterpret_cast<decltype(Function)>(os::hidden_function(name));
  assert(own != nullptr && "only a shared ENet library can be used beside Undercroft");
  return own(arguments...);
}

}  // namespace

Result<void> check_enet_platform() {
  std::vector<Datagram> sent;
  EnetSocket socket({}, {}, std::nullopt, sent);
  const EnetCall call(socket, 0);
  enet_host_destroy(enet_host_create(nullptr, 1, 1, 0, 0));
  if (socket_was_created) return {};
  return fail(
      "this system's ENet library does not let a program supply its sockets: link Undercroft to a "
      "static ENet, or to one built without -Bsymbolic-functions");
}

ByteView untagged(ByteView datagram) {
  return datagram.first(datagram.size() - std::min(datagram.size(), kDatagramTagBytes));
}

EnetSocket::EnetSocket(Address remote, const Secrets& secrets,
                       std::optional<std::uint32_t> request_id, std::vector<Datagram>& sent)
    : remote_(remote),
      sending_key_(request_id ? secrets.from_listener : secrets.from_dialler),
      receiving_key_(request_id ? secrets.from_dialler : secrets.from_listener),
      request_id_(request_id),
      sent_(sent) {}

bool EnetSocket::is_authentic(const Datagram& datagram) const {
  if (datagram.remote != remote_ || !request_id_ || datagram.bytes.size() > kMaxDatagramBytes) {
    return false;
  }
  ByteReader reader(datagram.bytes);
  const ByteView body = reader.take(untagged(datagram.bytes).size());
  return reader.number<std::uint32_t>() == datagram_tag(receiving_key_, *request_id_, body) &&
         reader.ok();
}

ByteView EnetSocket::read() { return std::exchange(unread_, {}); }

void EnetSocket::write(Bytes bytes) {
  if (!request_id_) request_id_ = read_envelope(bytes).value_or(Envelope{}).request_id;
  // A connection that is closed before it has sent its request has nobody to tell.
  if (!request_id_) return;
  append_number(bytes, datagram_tag(sending_key_, *request_id_, bytes));
  sent_.push_back({remote_, std::move(bytes)});
}

EnetCall::EnetCall(EnetSocket& socket, Millis now) {
  assert(current_socket == nullptr);
  current_socket = &socket;
  current_time = now;
}

EnetCall::~EnetCall() { current_socket = nullptr; }

// These are all that ENet calls for a host that has no address and is never asked to wait.

extern "C" enet_uint32 enet_time_get() {
  if (current_socket == nullptr) return pass_through<::enet_time_get>(__func__);
  return static_cast<enet_uint32>(current_time);
}

extern "C" enet_uint32 enet_host_random_seed() {
  return current_socket == nullptr ? pass_through<::enet_host_random_seed>(__func__) : 0;
}

extern "C" ENetSocket enet_socket_create(ENetSocketType type) {
  if (current_socket == nullptr) return pass_through<::enet_socket_create>(__func__, type);
  socket_was_created = true;
  return 0;
}

extern "C" int enet_socket_set_option(ENetSocket socket, ENetSocketOption option, int value) {
  if (current_socket != nullptr) return 0;
  return pass_through<::enet_socket_set_option>(__func__, socket, option, value);
}

extern "C" void enet_socket_destroy(ENetSocket socket) {
  if (current_socket == nullptr) pass_through<::enet_socket_destroy>(__func__, socket);
}

extern "C" int enet_socket_send(ENetSocket socket, const ENetAddress* to, const ENetBuffer* buffers,
                                std::size_t count) {
  if (current_socket == nullptr) {
    return pass_through<::enet_socket_send>(__func__, socket, to, buffers, count);
  }
  std::size_t size = 0;
  for (const ENetBuffer& buffer : std::span(buffers, count)) size += buffer.dataLength;
  Bytes bytes;
  bytes.reserve(size + kDatagramTagBytes);
  for (const ENetBuffer& buffer : std::span(buffers, count)) {
    append(bytes, {static_cast<const std::uint8_t*>(buffer.data), buffer.dataLength});
  }
  current_socket->write(std::move(bytes));
  return static_cast<int>(size);
}

extern "C" int enet_socket_receive(ENetSocket socket, ENetAddress* from, ENetBuffer* buffers,
                                   std::size_t count) {
  if (current_socket == nullptr) {
    return pass_through<::enet_socket_receive>(__func__, socket, from, buffers, count);
  }
  const ByteView bytes = current_socket->read();
  assert(count == 1 && bytes.size() <= buffers->dataLength);
  std::ranges::copy(bytes, static_cast<std::uint8_t*>(buffers->data));
  *from = {};
  return static_cast<int>(bytes.size());
}

// ENet never calls these for us. With them, a static ENet links without its own platform layer.

extern "C" int enet_initialize() { return pass_through<::enet_initialize>(__func__); }

extern "C" int enet_socket_bind(ENetSocket socket, const ENetAddress* address) {
  return pass_through<::enet_socket_bind>(__func__, socket, address);
}

extern "C" int enet_socket_get_address(ENetSocket socket, ENetAddress* address) {
  return pass_through<::enet_socket_get_address>(__func__, socket, address);
}

extern "C" int enet_socket_wait(ENetSocket socket, enet_uint32* condition, enet_uint32 timeout) {
  return pass_through<::enet_socket_wait>(__func__, socket, condition, timeout);
}

}  // namespace undercroft::net
