// The mesh's whole protocol, with no socket and no clock: it is handed the time and what arrived,
// and it speaks through a Wire. Its jobs have a file each:
//
//   node.cpp            sessions, and the messages on them
//   node_admission.cpp  which sessions become links
//   node_search.cpp     probes, dials and introductions
//   node_relay.cpp      links through a common peer
//   node_rekey.cpp      agreeing on a new key
#pragma once

#include <list>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "net/core/address_book.h"
#include "net/core/probe.h"
#include "net/core/session.h"
#include "net/core/wire.h"
#include "net/mesh.h"

namespace undercroft::net {

class Node {
 public:
  Node(Wire& wire, const Identity& identity, const WorldKey& key, std::optional<Realm> realm);

  /// Takes what arrived, then does what is due.
  void advance(const std::vector<WireEvent>& arrived, Millis now);
  /// When `advance` is next needed, if nothing arrives.
  [[nodiscard]] Millis due_at() const;
  std::vector<MeshEvent> take_events();

  /// These are explained in net/mesh.h.
  void dial(Address address, Millis now);
  void recall(ByteView contacts, Millis now);
  void send(const PublicKey& peer, Channel channel, ByteView bytes, Millis now);
  void drop(const PublicKey& peer, Millis now);
  void rekey(const WorldKey& key, std::span<const PublicKey> shut_out, Millis now);
  [[nodiscard]] Bytes contacts() const { return encode_contacts(book_.contacts()); }
  [[nodiscard]] std::vector<Member> members() const;

  void set_whereabouts(const Whereabouts& whereabouts, Millis now);
  /// Ends every session on that route.
  void hang_up(Route route);

  [[nodiscard]] const WorldKey& key() const { return order_.key; }
  [[nodiscard]] const std::optional<Realm>& realm() const { return realm_; }
  /// A public address at which someone with an invite has reached this peer.
  [[nodiscard]] std::optional<Address> proven_address() const { return proven_address_; }
  void forget_proven_address() { proven_address_.reset(); }

 private:
  /// A call of `dial` that has no outcome yet.
  struct Dial {
    Address address;
    std::uint64_t token = 0;
    Millis probe_at = 0;
    Millis give_up_at = 0;
    bool answered = false;
    std::optional<PublicKey> found;
  };

  void handle(const ConnectionAccepted& accepted);
  void handle(const ConnectionClosed& closed);
  void handle(const FrameArrived& arrived);
  Session& begin_session(const Path& path, Role role, Millis give_up_after_ms);
  void end_session(Session& session, std::string_view why);
  Session* session_on(ConnectionId connection);
  Session* link_to(const PublicKey& peer);
  void receive(Session& session, const Frame& frame);
  void deliver(Session& session, Frame message);
  void send(Session& session, Lane lane, ByteView bytes);
  void tell(Session& session, const ControlMessage& control);
  void transmit(Session& session);
  void tick(Session& session);

  void greet(Session& session);
  void hear(Session& session, const Hello& hello);
  void hear(Session& session, Accept accept);
  void hear(Session& session, Refusal refusal);
  void weigh(Session& session);
  bool makes_way(Session& old, Session& session);
  [[nodiscard]] bool has_room_for(const PublicKey& peer) const;
  void refuse(Session& session, Refusal refusal);
  void admit(Session& session);

  void handle(const DatagramArrived& arrived);
  void hear_probe(const Datagram& probe, Address from);
  void hear_probe_answer(const Datagram& answer, Address from);
  Session* connect(Address address, Millis round_trip_ms);
  void send_probe(Address address, std::uint64_t token);
  void fail_dial(Address address, const Error& why);
  void tell_refusal(Fellow& fellow, const Error& why);
  void search();
  [[nodiscard]] Millis search_due_at() const;
  [[nodiscard]] bool is_greeting(const PublicKey& peer, Route route) const;
  void introduce(Session& to, std::span<const PublicKey> peers);
  void hear(Session& session, const Introductions& introductions);
  void hear(Session& session, const Seek& seek);
  void ask_after(const PublicKey& peer);

  void open_circuit(Fellow& fellow);
  void send_parcel(Session& hop, const Parcel& parcel);
  void hear_parcel(Session& hop, const Frame& message);
  void forward(Session& from, Parcel parcel);
  void unwrap(Session& hop, const Parcel& parcel);
  void end_circuits_over(const PublicKey& peer);

  void hear(Session& session, KeyOrder order);
  void adopt(KeyOrder order);
  void check_rekeys();

  Wire& wire_;
  Identity identity_;
  std::optional<Realm> realm_;
  std::uint64_t run_;
  Millis now_ = 0;
  std::vector<MeshEvent> events_;

  /// Ended sessions stay until the end of `advance`, so a reference holds through any call.
  std::list<Session> sessions_;
  std::map<PublicKey, Session*> links_;
  std::uint32_t links_made_ = 0;

  AddressBook book_;
  std::vector<Dial> dials_;
  Whereabouts whereabouts_;
  std::optional<Address> proven_address_;
  /// Apart, so that a stranger's probes cannot use up the answers that members need.
  Allowance member_answers_{kProbeAnswers};
  Allowance stranger_answers_{kProbeAnswers};

  KeyOrder order_;
  Secrets secrets_;
  int rekeys_unconfirmed_ = 0;
};

}  // namespace undercroft::net
