#include <charconv>

#include "runtime/agent/mail.h"
#include "runtime/system/system.h"
#include "runtime/term/print.h"
#include "stdlib/core/core.h"

namespace conatus::engine::core {
namespace {

constexpr std::size_t steps_per_message = 4;

// The number in an id such as mid12, which a kqml_received plan passes back to reply.
std::uint64_t message_number(const Term& id) {
  const std::string text = to_text(id);
  std::uint64_t number = 0;
  if (text.starts_with("mid")) std::from_chars(text.data() + 3, text.data() + text.size(), number);
  return number;
}

bool send(Call& call) {
  Agent& agent = agent_of(call);
  const Term& performative = call[1];
  call.require(performative.is_atom(), 1, "an atom");
  call.require(!call[0].is_variable(), 0, "an agent's name or a list of names");
  if (call.size() == 3 && !call[0].is_list()) {
    mail::send(agent, call[0], performative, call.take(2));
    return true;
  }
  const bool many = call[0].is_list();
  const std::vector<Term> list = many ? call.items(0) : std::vector<Term>();
  const std::span<const Term> receivers = many ? list : call.arguments().first(1);
  const bool asks =
      performative.is("askOne") || performative.is("askAll") || performative.is("askHow");
  if (asks && call.size() > 3) {
    call.require_body();
    const Time timeout = call.size() == 5 ? from_milliseconds(call.number(4)) : never;
    mail::ask(agent, receivers, many, performative, call.take(2), call[3], timeout);
    return true;
  }
  const std::uint64_t in_reply_to = call.size() > 3 ? message_number(call[3]) : 0;
  for (const Term& receiver : receivers) {
    meter::tick(steps_per_message);
    mail::send(agent, receiver, performative, call[2], in_reply_to);
  }
  return true;
}

bool broadcast(Call& call) {
  call.require(call[0].is_atom(), 0, "an atom");
  Agent& agent = agent_of(call);
  if (mail::send_by_policy(agent, {}, call[0], call[1])) return true;
  std::vector<Member*> others;
  for (Member& other : system_of(call).population().members()) {
    if (&other == &agent) continue;
    mail::require_room(agent, other);
    others.push_back(&other);
  }
  meter::tick(steps_per_message * others.size());  // First, so that it reaches all or none.
  for (Member* other : others) mail::send(agent, *other, call[0], call[1]);
  return true;
}

bool handle_by_default(Call& call) {
  call.require_body();
  call.require(call[0].is_atom() || call[0].is_string(), 0, "an agent's name");
  call.require(call[1].is_atom(), 1, "an atom");
  mail::obey(agent_of(call),
             std::unique_ptr<Message>(new Message{.sender = Term::atom(call[0].text()),
                                                  .performative = call[1],
                                                  .content = renamed(call[2]),
                                                  .id = message_number(call[3])}));
  return true;
}

}  // namespace

void install_messages(Library& library) {
  using enum Touches;
  library.action(".send(+Receiver, +Performative, +Content[, ?Answer[, +Timeout]])", reads, send,
                 R"(
      Sends a message to an agent, or to each in a list. Performative says what the receiver should
      do with Content.
      - `tell` adds a belief at the receiver, and `untell` removes one that this agent told.
      - `achieve` posts a goal, and `unachieve` drops it.
      - `signal` raises a belief's event, and keeps no belief.
      - `askOne` gets one answer to a query, or `false`. `askAll` gets a list of all the answers.
      - `tellHow` adds plans, `untellHow` removes one by its label, and `askHow` gets those for a
        trigger.
      - Any other Performative needs a `+!kqml_received` plan at the receiver.
      - If a question has Answer, the intention waits for it. After Timeout milliseconds, Answer is
        `timeout`.
      - If a question has no Answer, the answer comes later as a `tell`.
      > !order.
      > +!order <- .clone(ann); .send(ann, achieve, bring(tea)).
      > +!bring(What)[source(Who)] <- .print(What, " for ", Who).
      [ann] tea for bob)");
  library.action(".kqml_default(+Sender, +Performative, +Content, ?Id)", local, handle_by_default,
                 R"(
      Handles a message in the usual way. Call it from a +!kqml_received plan of your own, as the
      default plans do.
      > !start.
      > +!start <- .send(bob, tell, open).
      > +!kqml_received(From, tell, What, Id) <- .print(heard); .kqml_default(From, tell, What, Id).
      > +open <- .print(believed).
      heard
      believed)");
  library.action(".broadcast(+Performative, +Content)", reads, broadcast, R"(
      Sends a message to every other agent.
      - Performative is `tell`, `untell`, `achieve`, `unachieve`, `signal`, `askOne`, `askAll`,
        `tellHow`, `untellHow` or `askHow`, as for .send.
      > !start.
      > +!start <- .clone(ann); .broadcast(tell, open).
      > +open[source(Who)] <- .print(Who, " has opened").
      [ann] bob has opened)");
}

}  // namespace conatus::engine::core
