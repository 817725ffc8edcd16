#include "net/core/address_book.h"

#include <algorithm>
#include <utility>

#include "base/digest.h"

namespace undercroft::net {
namespace {

constexpr Millis kQuickestProbeMs = 200;
constexpr Millis kRecentProbeMs = 3000;
constexpr Millis kRecentMs = Millis{10} * 60 * 1000;
/// Well inside the half minute for which routers keep a hole open, so two peers that look for each
/// other need not agree on a time.
constexpr Millis kSlowestProbeMs = 10'000;

}  // namespace

void Fellow::seek_afresh(Millis now) {
  sought_since = now;
  probe_at = now;
}

void Fellow::schedule_probe(Millis now) {
  const Millis sought_ms = now - sought_since;
  const Millis longest_ms = sought_ms < kRecentMs ? kRecentProbeMs : kSlowestProbeMs;
  probe_at = now + std::min(kQuickestProbeMs + (sought_ms / 6), longest_ms);
}

Fellow& AddressBook::learn(const Contact& contact, Millis now) {
  if (Fellow* known = find(contact.key)) {
    std::rotate(known, known + 1, fellows_.data() + fellows_.size());
  } else {
    if (fellows_.size() == kMaxContacts) {
      fellows_.erase(std::ranges::find(fellows_, std::optional<Route>(), &Fellow::route));
    }
    fellows_.push_back({.contact = {contact.key}, .token = random_number()});
    fellows_.back().seek_afresh(now);
    changed_ = true;
  }
  Fellow& fellow = fellows_.back();
  std::vector<Address> merged;
  for (const auto* addresses : {&contact.addresses, &std::as_const(fellow).contact.addresses}) {
    for (const Address address : *addresses) {
      if (merged.size() < kMaxAddressesPerContact && std::ranges::count(merged, address) == 0) {
        merged.push_back(address);
      }
    }
  }
  changed_ |= !std::ranges::is_permutation(merged, fellow.contact.addresses);
  fellow.contact.addresses = std::move(merged);
  return fellow;
}

void AddressBook::forget_address(const PublicKey& key, Address address) {
  if (Fellow* fellow = find(key)) changed_ |= std::erase(fellow->contact.addresses, address) > 0;
}

void AddressBook::forget(const PublicKey& key) {
  changed_ |=
      std::erase_if(fellows_, [&](const Fellow& one) { return one.contact.key == key; }) > 0;
}

Fellow* AddressBook::find(const PublicKey& key) {
  const auto found =
      std::ranges::find_if(fellows_, [&](const Fellow& one) { return one.contact.key == key; });
  return found == fellows_.end() ? nullptr : &*found;
}

Fellow* AddressBook::find_by_token(std::uint64_t token) {
  const auto found = std::ranges::find(fellows_, token, &Fellow::token);
  return found == fellows_.end() ? nullptr : &*found;
}

std::vector<Contact> AddressBook::contacts() const {
  std::vector<Contact> contacts;
  contacts.reserve(fellows_.size());
  for (const Fellow& fellow : fellows_) contacts.push_back(fellow.contact);
  return contacts;
}

bool AddressBook::take_changed() { return std::exchange(changed_, false); }

}  // namespace undercroft::net
