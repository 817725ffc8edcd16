#include "net/core/address_book.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace undercroft::net {
namespace {

/// So that a name with many addresses leaves room for those that have worked.
constexpr int kMaxAddressesPerName = 3;

/// Moves `newer` to the front of `list`, and keeps `limit` items. True if that changes it.
template <typename T>
bool put_first(const std::vector<T>& newer, std::vector<T>& list, std::size_t limit) {
  std::vector<T> merged;
  for (const std::vector<T>* items : {&newer, &std::as_const(list)}) {
    for (const T& item : *items) {
      if (merged.size() < limit && std::ranges::count(merged, item) == 0) merged.push_back(item);
    }
  }
  return std::exchange(list, merged) != merged;
}

}  // namespace

void KnownPeer::restart_search(Millis now) {
  search_began_at = now;
  tried_at = {};
}

KnownPeer& AddressBook::learn(const Contact& contact, Millis now) {
  if (KnownPeer* known = find(contact.key)) {
    changed_ |= known != &peers_.back();
    if (!contact.only_invited) changed_ |= std::exchange(known->contact.only_invited, false);
    std::rotate(known, known + 1, peers_.data() + peers_.size());
  } else {
    if (peers_.size() == kMaxContacts) {
      peers_.erase(std::ranges::find(peers_, std::optional<Route>(), &KnownPeer::route));
    }
    peers_.push_back({.contact = {.key = contact.key, .only_invited = contact.only_invited},
                      .token = random_.number()});
    peers_.back().restart_search(now);
    changed_ = true;
  }
  KnownPeer& known = peers_.back();
  changed_ |= put_first(contact.addresses, known.contact.addresses, kMaxAddressesPerContact);
  changed_ |= put_first(contact.names, known.contact.names, kMaxNamesPerContact);
  return known;
}

void AddressBook::learn_addresses_of(const std::string& host, const std::vector<Ip>& ips,
                                     Millis now) {
  for (KnownPeer& known : peers_) {
    std::vector<Address>& addresses = known.contact.addresses;
    std::vector<Address> fresh;
    for (const HostPort& name : known.contact.names) {
      if (name.host != host) continue;
      for (const Ip& ip : ips | std::views::take(kMaxAddressesPerName)) {
        const Address address{ip, name.port};
        if (std::ranges::count(addresses, address) == 0) fresh.push_back(address);
      }
    }
    if (fresh.empty()) continue;
    changed_ |= put_first(fresh, addresses, kMaxAddressesPerContact);
    // The names keep their turn, or one whose addresses keep changing would be looked up nonstop.
    const std::optional<Millis> looked_up_at = known.tried_at[KnownPeer::kNamesSlot];
    known.restart_search(now);
    known.tried_at[KnownPeer::kNamesSlot] = looked_up_at;
  }
}

void AddressBook::forget_address(const PublicKey& key, Address address) {
  if (KnownPeer* known = find(key)) changed_ |= std::erase(known->contact.addresses, address) > 0;
}

void AddressBook::forget(const PublicKey& key) {
  changed_ |=
      std::erase_if(peers_, [&](const KnownPeer& one) { return one.contact.key == key; }) > 0;
}

void AddressBook::renew_tokens() {
  for (KnownPeer& known : peers_) known.token = random_.number();
}

KnownPeer* AddressBook::find(const PublicKey& key) {
  const auto found =
      std::ranges::find_if(peers_, [&](const KnownPeer& one) { return one.contact.key == key; });
  return found == peers_.end() ? nullptr : &*found;
}

KnownPeer* AddressBook::find_by_token(std::uint64_t token) {
  const auto found = std::ranges::find(peers_, token, &KnownPeer::token);
  return found == peers_.end() ? nullptr : &*found;
}

std::vector<PublicKey> AddressBook::expected(Millis now) const {
  std::vector<PublicKey> keys;
  for (const KnownPeer& known : peers_) {
    if (now < known.expected_until) keys.push_back(known.contact.key);
  }
  return keys;
}

Millis AddressBook::expected_until(const PublicKey& key) const {
  for (const KnownPeer& known : peers_) {
    if (known.contact.key == key) return known.expected_until;
  }
  return 0;
}

bool AddressBook::has_ip(const Ip& ip) const {
  return std::ranges::any_of(peers_, [&](const KnownPeer& known) {
    return std::ranges::count(known.contact.addresses, ip, &Address::ip) > 0;
  });
}

std::vector<Contact> AddressBook::contacts() const {
  std::vector<Contact> contacts;
  contacts.reserve(peers_.size());
  for (const bool linked : {false, true}) {
    for (const KnownPeer& known : peers_) {
      if (known.route.has_value() == linked) contacts.push_back(known.contact);
    }
  }
  return contacts;
}

bool AddressBook::take_changed() { return std::exchange(changed_, false); }

}  // namespace undercroft::net
