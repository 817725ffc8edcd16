#include "net/core/control.h"

#include "net/core/limits.h"
#include "proto/net.pb.h"

namespace undercroft::net {
namespace {

namespace wire = proto::mesh;
template <typename T>
using Repeated = google::protobuf::RepeatedPtrField<T>;

void write(Address address, wire::Address& out) {
  if (address.ip.is_v4()) {
    out.set_ipv4(big_endian_number(address.ip.packed()));
  } else {
    out.set_ipv6(std::string(as_text(address.ip.packed())));
  }
  out.set_port(address.port);
}

void write(const std::vector<Address>& addresses, Repeated<wire::Address>& out) {
  for (const Address address : addresses) write(address, *out.Add());
}

void write(const std::vector<HostPort>& names, Repeated<wire::Name>& out) {
  for (const HostPort& name : names) {
    wire::Name& entry = *out.Add();
    entry.set_host(name.host);
    entry.set_port(name.port);
  }
}

void write(const std::vector<PublicKey>& keys, Repeated<std::string>& out) {
  for (const PublicKey& key : keys) out.Add(std::string(as_text(key)));
}

void write(const std::vector<Contact>& contacts, wire::Contacts& out) {
  for (const Contact& contact : contacts) {
    wire::Contact& entry = *out.add_contacts();
    entry.set_key(std::string(as_text(contact.key)));
    write(contact.addresses, *entry.mutable_addresses());
    write(contact.names, *entry.mutable_names());
    entry.set_only_invited(contact.only_invited);
  }
}

void write(const ShutOuts& shut_outs, Repeated<wire::ShutOut>& out) {
  for (const ShutOut& one : shut_outs) {
    wire::ShutOut& entry = *out.Add();
    entry.set_peer(std::string(as_text(one.peer)));
    entry.set_id(one.id);
  }
}

void write(const KeyHistory& history, wire::KeyHistory& out) {
  for (const TagKey& key : history.retired) out.add_retired(std::string(as_text(key)));
  write(history.shut_outs, *out.mutable_shut_outs());
}

void write(const Hello& hello, wire::Control& control) {
  wire::Hello& out = *control.mutable_hello();
  if (hello.realm) out.set_realm(std::string(as_text(*hello.realm)));
  out.set_run(hello.run);
  out.set_key_generation(hello.key_generation);
  write(hello.dial_info.addresses, *out.mutable_addresses());
  write(hello.dial_info.names, *out.mutable_names());
  out.set_reachable(hello.dial_info.reachable);
  if (hello.invited_at) write(*hello.invited_at, *out.mutable_invited_at());
  if (hello.key_history != KeyHistory{}) write(hello.key_history, *out.mutable_key_history());
}

void write(Accept accept, wire::Control& out) { out.mutable_accept()->set_serial(accept.serial); }

void write(Refusal refusal, wire::Control& out) {
  out.mutable_refusal()->set_reason(static_cast<wire::Refusal::Reason>(refusal));
}

void write(const Introductions& introductions, wire::Control& out) {
  write(introductions.contacts, *out.mutable_introductions());
}

void write(const Seek& seek, wire::Control& out) {
  write(seek.keys, *out.mutable_seek()->mutable_keys());
}

void write(const KeyOrder& order, wire::Control& control) {
  wire::KeyOrder& out = *control.mutable_key_order();
  out.set_generation(order.generation);
  out.set_key(order.key.text);
  write(order.history, *out.mutable_history());
}

void write(const ShutOutNotice& notice, wire::Control& out) {
  write(notice.shut_outs, *out.mutable_shut_out_notice()->mutable_shut_outs());
}

bool is_port(std::uint32_t number) { return number != 0 && number <= UINT16_MAX; }

std::optional<Address> read(const wire::Address& in) {
  const std::optional<Ip> ip = in.has_ipv6() ? Ip::unpack(as_bytes(in.ipv6())) : Ip::v4(in.ipv4());
  if (!ip || scope_of(*ip) == Scope::Nowhere || !is_port(in.port())) return std::nullopt;
  return Address{*ip, static_cast<std::uint16_t>(in.port())};
}

std::vector<HostPort> read(const Repeated<wire::Name>& in) {
  std::vector<HostPort> names;
  for (const wire::Name& entry : in) {
    if (check_host(entry.host()) && is_port(entry.port()) && names.size() < kMaxNamesPerContact) {
      names.push_back({entry.host(), static_cast<std::uint16_t>(entry.port())});
    }
  }
  return names;
}

std::vector<Address> read(const Repeated<wire::Address>& in) {
  std::vector<Address> addresses;
  for (const wire::Address& entry : in) {
    const std::optional<Address> address = read(entry);
    if (address && addresses.size() < kMaxAddressesPerContact) addresses.push_back(*address);
  }
  return addresses;
}

std::optional<std::vector<PublicKey>> read(const Repeated<std::string>& in) {
  std::vector<PublicKey> keys;
  for (const std::string& entry : in) {
    const auto key = to_array<sizeof(PublicKey)>(as_bytes(entry));
    if (!key || keys.size() == kMaxContacts) return std::nullopt;
    keys.push_back(*key);
  }
  return keys;
}

std::optional<std::vector<Contact>> read(const wire::Contacts& in) {
  std::vector<Contact> contacts;
  for (const wire::Contact& entry : in.contacts()) {
    const auto key = to_array<sizeof(PublicKey)>(as_bytes(entry.key()));
    if (!key || contacts.size() == kMaxContacts) return std::nullopt;
    contacts.push_back({*key, read(entry.addresses()), read(entry.names()), entry.only_invited()});
  }
  return contacts;
}

std::optional<ShutOuts> read(const Repeated<wire::ShutOut>& in) {
  ShutOuts shut_outs;
  for (const wire::ShutOut& entry : in) {
    const auto peer = to_array<sizeof(PublicKey)>(as_bytes(entry.peer()));
    if (!peer || shut_outs.size() == 2 * kMaxShutOuts) return std::nullopt;
    shut_outs.insert({*peer, entry.id()});
  }
  return shut_outs;
}

std::optional<KeyHistory> read(const wire::KeyHistory& in) {
  const std::optional<ShutOuts> shut_outs = read(in.shut_outs());
  if (!shut_outs) return std::nullopt;
  KeyHistory history{.shut_outs = *shut_outs};
  for (const std::string& entry : in.retired()) {
    const auto key = to_array<sizeof(TagKey)>(as_bytes(entry));
    if (!key || history.retired.size() == kMaxRetiredKeys) return std::nullopt;
    history.retired.push_back(*key);
  }
  return history;
}

std::optional<ControlMessage> read(const wire::Hello& in) {
  const auto realm = to_array<sizeof(Realm)>(as_bytes(in.realm()));
  const std::optional<KeyHistory> history = read(in.key_history());
  if (!history || (!realm && !in.realm().empty())) return std::nullopt;
  return Hello{.realm = realm,
               .run = in.run(),
               .key_generation = in.key_generation(),
               .dial_info = {read(in.addresses()), in.reachable(), read(in.names())},
               .invited_at = read(in.invited_at()),
               .key_history = *history};
}

std::optional<ControlMessage> read(const wire::KeyOrder& in) {
  const Result<WorldKey> key = parse_world_key(in.key());
  const std::optional<KeyHistory> history = read(in.history());
  if (!key || !history) return std::nullopt;
  return KeyOrder{in.generation(), *key, *history};
}

template <typename Message>
bool parse(ByteView bytes, Message& message) {
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

}  // namespace

Bytes encode_control(const ControlMessage& control) {
  wire::Control out;
  std::visit([&](const auto& message) { write(message, out); }, control);
  return to_bytes(as_bytes(out.SerializeAsString()));
}

std::optional<ControlMessage> decode_control(ByteView bytes) {
  wire::Control in;
  if (!parse(bytes, in)) return std::nullopt;
  switch (in.kind_case()) {
    case wire::Control::kHello:
      return read(in.hello());
    case wire::Control::kAccept:
      return Accept{in.accept().serial()};
    case wire::Control::kRefusal:
      if (!wire::Refusal::Reason_IsValid(in.refusal().reason())) break;
      return static_cast<Refusal>(in.refusal().reason());
    case wire::Control::kIntroductions:
      if (const auto contacts = read(in.introductions())) return Introductions{*contacts};
      break;
    case wire::Control::kSeek:
      if (const auto keys = read(in.seek().keys())) return Seek{*keys};
      break;
    case wire::Control::kKeyOrder:
      return read(in.key_order());
    case wire::Control::kShutOutNotice:
      if (const auto all = read(in.shut_out_notice().shut_outs())) return ShutOutNotice{*all};
      break;
    case wire::Control::KIND_NOT_SET:
      break;
  }
  return std::nullopt;
}

Bytes encode_contacts(const std::vector<Contact>& contacts) {
  wire::Contacts out;
  write(contacts, out);
  return to_bytes(as_bytes(out.SerializeAsString()));
}

std::optional<std::vector<Contact>> decode_contacts(ByteView bytes) {
  wire::Contacts in;
  if (!parse(bytes, in)) return std::nullopt;
  return read(in);
}

Bytes encode_key_ring(const KeyRing& ring) {
  wire::KeyRing out;
  out.set_key(ring.key.text);
  write(ring.history, *out.mutable_history());
  out.set_is_shut_out(ring.is_shut_out);
  return to_bytes(as_bytes(out.SerializeAsString()));
}

std::optional<KeyRing> decode_key_ring(ByteView bytes) {
  wire::KeyRing in;
  if (!parse(bytes, in) || !in.has_history()) return std::nullopt;
  const std::optional<KeyHistory> history = read(in.history());
  if (!history) return std::nullopt;
  return KeyRing{{in.key()}, *history, in.is_shut_out()};
}

}  // namespace undercroft::net
