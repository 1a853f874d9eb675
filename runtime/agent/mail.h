// Sends messages, and does what each performative asks.
#pragma once

#include "runtime/agent/agent.h"

namespace conatus::engine::mail {

// These throw if there is no such receiver, or if it is full.
[[nodiscard]] Member& receiver_named(Agent& sender, const Term& name);
void require_room(const Agent& sender, const Member& receiver);
void send(Agent& sender, const Term& receiver, const Term& performative, Term content,
          std::uint64_t in_reply_to = 0);
void send(Agent& sender, Member& receiver, const Term& performative, Term content,
          std::uint64_t in_reply_to = 0);
// Gives whether the sender has a policy for that. `receiver` is no value for a broadcast.
bool send_by_policy(Agent& sender, const Term& receiver, const Term& performative,
                    const Term& content, std::uint64_t in_reply_to = 0);
// Makes the running intention wait until all have answered.
void ask(Agent& asker, std::span<const Term> receivers, bool wants_list, const Term& performative,
         Term content, const Term& answer, Time timeout);

// Takes the next message from the mailbox.
void open_next(Agent& agent);
// For the event of a message that had to wait its turn. Gives whether it is now a goal, for the
// program's own +!kqml_received plans; otherwise it has been obeyed.
[[nodiscard]] bool present(Agent& agent, Event& event);
// Does what its performative asks, whatever plans there are for it.
void obey(Agent& agent, std::unique_ptr<Message> letter);
// Fails the asker's goal with that error, or else warns.
void ignore(Agent& agent, const Message& message, KnownName error, const std::string& problem);

// The askOne that the stack under this frame is answering. May be null.
[[nodiscard]] std::unique_ptr<Message>* question_of(Frame& frame);
// The frame has succeeded, and nothing goes on after it.
void answer_question(Agent& agent, Frame& frame);
void refuse_question_of(Agent& agent, const Intention& intention, const std::string& problem);
void reply(Agent& agent, const Message& question, KnownName performative, Term content);

}  // namespace conatus::engine::mail
