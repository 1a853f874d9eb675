#include "runtime/agent/mail.h"

#include <fmt/format.h>

#include "runtime/agent/events.h"
#include "runtime/agent/explain.h"
#include "runtime/agent/failures.h"
#include "runtime/agent/goals.h"
#include "runtime/agent/introspection.h"
#include "runtime/agent/knowledge.h"
#include "runtime/agent/overruns.h"
#include "runtime/agent/subscriptions.h"
#include "runtime/agent/waiting.h"
#include "runtime/term/print.h"

namespace conatus::engine::mail {
namespace {

// A list's items, or else the term alone.
std::vector<Term> each_of(const Term& content) {
  return content.is_list() ? Items(content).to_vector() : std::vector<Term>{content};
}

[[gnu::always_inline]] inline Fact fact_from(Term literal, const Term& source) {
  if (!is_decorated(literal) || literal[annotations_part].is_nil())
    return {std::move(literal), Annotations::from(source)};
  return {without_annotations(literal), Annotations::told_by(source, annotations_of(literal))};
}

[[gnu::always_inline]] inline void dispatch(Agent& sender, Member& receiver,
                                            const Term& performative, Term content,
                                            std::uint64_t id, std::uint64_t in_reply_to) {
  if (Policy* policy = sender.policy_for(&binding::Hooks::send)) [[unlikely]] {
    return policy->send(receiver.name(), {.sender = sender.name(),
                                          .performative = performative,
                                          .content = std::move(content),
                                          .id = id,
                                          .in_reply_to = in_reply_to});
  }
  if (receiver.is_remote) [[unlikely]]
    sender.host().check_travel(content, receiver);
  detach(content);
  sender.mailbox().outbox().push(std::unique_ptr<Message>(new Message{.receiver = &receiver,
                                                                      .sender = sender.name(),
                                                                      .performative = performative,
                                                                      .content = std::move(content),
                                                                      .id = id,
                                                                      .in_reply_to = in_reply_to}));
}

Member* sender_of(Agent& agent, const Message& message) {
  return message.sender.is("self") ? &agent : agent.host().find_member(message.sender);
}

// Fails the asker's goal with that error.
void refuse(Agent& agent, const Message& question, KnownName error, const std::string& problem) {
  if (Member* asker = sender_of(agent, question); asker != nullptr && is_question(question.id)) {
    return dispatch(agent, *asker, known(error), Term::string(problem), agent.mailbox().new_id(),
                    question.id);
  }
  agent.report(syntax::warning(
      {}, fmt::format("agent {} could not answer: {}", agent.name().text(), problem)));
}

void raise_signal(Agent& agent, const Term& literal, const Term& source) {
  if (literal.is_atom() || literal.is_structure()) {
    const Term marks = make_pair(known("signal"), Annotations::from(source).list());
    return events::raise_belief(agent, TriggerKind::belief_added, Key(literal),
                                {literal, Annotations::of(marks)});
  }
  const Term marked =
      add_annotations(with_nested_source(literal, source), make_pair(known("signal"), Term::nil()));
  events::raise_belief(agent, TriggerKind::belief_added, Key(marked), Fact::of(marked));
}

// Gives whether the performative is one of those that only bring a literal.
[[gnu::always_inline]] inline bool take_literal(Agent& agent, const Term& performative,
                                                Term& literal, const Term& sender) {
  if (performative.is("achieve")) {
    events::post(agent,
                 events::make(TriggerKind::goal_added, fact_from(std::move(literal), sender)));
  } else if (performative.is("tell")) {
    knowledge::add_fact(agent, fact_from(std::move(literal), sender), true);
  } else if (performative.is("signal")) {
    raise_signal(agent, literal, sender);
  } else {
    return false;
  }
  return true;
}

Term answer_in(const Message& message, const Wait& wait) {
  if (message.performative.is("untell")) return known("false");
  if (!message.performative.is("tellHow")) {
    // The source would be thrown away by an answer that is only taken apart.
    const bool is_taken_apart =
        wait.awaited.is_structure() && message.content.is_structure() && !wait.answers;
    return is_taken_apart ? message.content : with_nested_source(message.content, message.sender);
  }
  std::vector<Term> plans = each_of(message.content);
  const Term source = Annotations::from(message.sender).list();
  for (Term& plan : plans) {
    if (plan.has_form(Form::plan))
      plan = relabelled(plan, add_annotations(without_own_source(plan[label_part]), source));
  }
  return make_list(plans);
}

// An answer that comes too late is dropped.
void take_answer(Agent& agent, const Message& message) {
  AgentExtras* extras = agent.extras();
  Intention* asker = extras != nullptr ? extras->waits.asker(message.in_reply_to) : nullptr;
  if (asker == nullptr) return;
  Wait& wait = *asker->wait;
  if (const bool is_over_limit = message.performative.is("over_limit");
      is_over_limit || message.performative.is("ask_failed")) {
    goals::interrupt(agent, *asker);
    return failures::fail(
        agent, *asker,
        make_failure(is_over_limit ? KnownName("over_limit") : KnownName("ask_failed"),
                     fmt::format("{} could not answer: {}", message.sender.text(),
                                 to_text(message.content))));
  }
  Term answer = answer_in(message, wait);
  if (wait.answers) {
    wait.answers->push_back(std::move(answer));
    if (--wait.answers_missing > 0) return;
    answer = make_list(*wait.answers);
  }
  extras->waits.remove(*asker);
  asker->state = Intention::State::running;
  waiting::take_answer(agent, *asker, *std::exchange(asker->wait, nullptr), answer);
}

void obey_item(Agent& agent, const Term& performative, const Term& content, const Term& sender) {
  if (performative.is("tellHow")) {
    const Term plan = to_plan(agent, content);
    return knowledge::add_plan(agent, relabelled(plan, without_own_source(plan[label_part])),
                               sender, false);
  }
  if (performative.is("untellHow")) return knowledge::remove_plan(agent, content, sender);
  if (performative.is("tell") && content.has_form(Form::rule)) {
    return knowledge::add_belief(
        agent, make_compound(Form::rule, 0, with_nested_source(content[0], sender), content[1]),
        true);
  }
  const bool is_known = performative.is("tell") || performative.is("untell") ||
                        performative.is("achieve") || performative.is("unachieve") ||
                        performative.is("signal");
  if (!is_known) throw TermError("it is not one of KQML's, and no +!kqml_received plan takes it");
  if (performative.is("unachieve") && (is_literal(content) || is_unknown(content)))
    return static_cast<void>(drop_desires(agent, content));
  Term literal = renamed(events::checked_literal(content));
  if (take_literal(agent, performative, literal, sender)) return;
  Unifier unifier(&agent);
  knowledge::remove_belief(agent, with_nested_source(content, sender), unifier);
}

bool is_belief_query(const Term& query) {
  return Key::exists_for(query) && !is_internal_action(query);
}

// A tail collects the belief's own annotations, which go back with it.
Term with_open_annotations(const Term& query) {
  return is_belief_query(query) ? add_annotations(query, Term::variable()) : query;
}

// Takes the question only if a plan is to answer it.
void answer_one(Agent& agent, std::unique_ptr<Message>& question) {
  const Term& query = question->content;
  const bool is_simple = is_belief_query(query);
  if (!is_simple || subscriptions::find_beliefs(agent, Key(query)) != nullptr) {
    const Term asked = with_open_annotations(query);
    Term answer;
    agent.solve(asked, nullptr, [&] {
      answer = resolve(asked, &agent);
      return false;
    });
    if (!answer.is_empty()) return reply(agent, *question, "tell", without_own_source(answer));
  }
  if (!is_simple || !agent.plans().has_plans(TriggerKind::test_added, Key(query)))
    return reply(agent, *question, "untell", query);
  std::unique_ptr<Event> event =
      events::make(TriggerKind::test_added, fact_from(query, question->sender));
  event->message = std::move(question);
  events::post(agent, std::move(event));
}

void answer_all(Agent& agent, const Message& question) {
  const Term asked = with_open_annotations(question.content);
  std::vector<Term> answers;
  agent.solve(asked, nullptr, [&] {
    answers.push_back(without_own_source(renamed(resolve(asked, &agent))));
    return true;
  });
  reply(agent, question, "tell", make_list(answers));
}

}  // namespace

Member& receiver_named(Agent& sender, const Term& name) {
  Member* found = name.is("self") ? &sender : sender.host().find_member(name);
  if (found != nullptr) return *found;
  throw ActionError(
      "receiver_not_found",
      "there is no agent named " + abridged(name.is_string() ? Term::atom(name.text()) : name), 0);
}

void require_room(const Agent& sender, const Member& receiver) {
  if (!receiver.is_full) [[likely]]
    return;
  throw LimitError(
      fmt::format("{} has too much left to deal with to take a message", receiver.name().text()),
      sender.worker().limits, &Limits::backlog);
}

bool send_by_policy(Agent& sender, const Term& receiver, const Term& performative,
                    const Term& content, std::uint64_t in_reply_to) {
  Policy* policy = sender.policy_for(&binding::Hooks::send);
  if (policy == nullptr) return false;
  policy->send(receiver.is("self") ? sender.name() : receiver, {.sender = sender.name(),
                                                                .performative = performative,
                                                                .content = content,
                                                                .id = sender.mailbox().new_id(),
                                                                .in_reply_to = in_reply_to});
  return true;
}

void send(Agent& sender, const Term& receiver, const Term& performative, Term content,
          std::uint64_t in_reply_to) {
  // A policy may know receivers that the system does not.
  if (send_by_policy(sender, receiver, performative, content, in_reply_to)) return;
  send(sender, receiver_named(sender, receiver), performative, std::move(content), in_reply_to);
}

void send(Agent& sender, Member& receiver, const Term& performative, Term content,
          std::uint64_t in_reply_to) {
  // An answer is never refused, since the asker is waiting for it.
  if (!is_question(in_reply_to)) require_room(sender, receiver);
  dispatch(sender, receiver, performative, std::move(content), sender.mailbox().new_id(),
           in_reply_to);
  sender.expect_reply();
}

void ask(Agent& asker, std::span<const Term> receivers, bool wants_list, const Term& performative,
         Term content, const Term& answer, Time timeout) {
  absl::InlinedVector<Member*, 1> targets;
  for (const Term& receiver : receivers) {
    targets.push_back(&receiver_named(asker, receiver));
    require_room(asker, *targets.back());
  }
  auto asking = std::make_unique<Wait>();
  asking->kind = Wait::Kind::answer;
  asking->awaited = answer;
  asking->number = asker.mailbox().new_id(true);
  asking->answers_missing = targets.size();
  if (wants_list) asking->answers.emplace();
  for (Member* const& target : targets) {
    const bool is_last = &target == &targets.back();
    dispatch(asker, *target, performative, is_last ? std::exchange(content, {}) : content,
             asking->number, 0);
  }
  waiting::wait(asker, std::move(asking), targets.empty() ? Time() : timeout);
}

void open_next(Agent& agent) {
  std::unique_ptr<Message> message = agent.mailbox().take();
  if (is_question(message->in_reply_to)) return take_answer(agent, *message);
  if (message->sender.is(agent.name())) message->sender = known("self");
  const Term& performative = message->performative;
  if (!agent.plans().features().message_plans) {
    if (Key::exists_for(message->content) &&
        take_literal(agent, performative, message->content, message->sender))
      return;
    // A question waits behind earlier events. Nothing else does, so a tell never overtakes an
    // untell.
    const bool asks =
        performative.is("askOne") || performative.is("askAll") || performative.is("askHow");
    if (!asks || (agent.events().empty() && agent.intentions().atomic() == nullptr))
      return obey(agent, std::move(message));
  }
  agent.events().push(std::unique_ptr<Event>(
      new Event{.literal = known("kqml_received"), .message = std::move(message)}));
}

bool present(Agent& agent, Event& event) {
  if (!agent.plans().features().message_plans) {
    obey(agent, std::move(event.message));
    return false;
  }
  knowledge::reveal_message_handlers(agent, event.literal);
  const Message& message = *event.message;
  event.literal =
      make_structure(known("kqml_received"), message.sender, message.performative,
                     renamed(message.content), Term::atom(fmt::format("mid{}", message.id)));
  event.annotations = Annotations::self();
  return true;
}

void obey(Agent& agent, std::unique_ptr<Message> letter) {
  const Message& message = *letter;
  const Message envelope = {
      .sender = message.sender, .performative = message.performative, .id = message.id};
  const Term& performative = envelope.performative;
  try {
    if (performative.is("askOne")) {
      answer_one(agent, letter);
    } else if (performative.is("askAll")) {
      answer_all(agent, message);
    } else if (performative.is("askHow")) {
      reply(agent, message, "tellHow",
            make_list(relevant_plans(agent, to_trigger(agent, message.content))));
    } else {
      for (const Term& item : each_of(message.content)) {
        try {
          obey_item(agent, performative, item, envelope.sender);
        } catch (const TermError& error) {
          ignore(agent, envelope, "ask_failed", error.what());
        }
      }
    }
  } catch (const TermError& error) {
    ignore(agent, envelope, "ask_failed", error.what());
  } catch (...) {
    ignore(agent, envelope, "over_limit", overruns::current_failure(agent)->message);
  }
}

void ignore(Agent& agent, const Message& message, KnownName error, const std::string& problem) {
  if (is_question(message.id)) return refuse(agent, message, error, problem);
  agent.report(syntax::warning(
      {}, fmt::format("agent {} ignored a message from {} with the performative {}: {}",
                      agent.name().text(), message.sender.text(), to_text(message.performative),
                      problem)));
}

std::unique_ptr<Message>* question_of(Frame& frame) {
  Frame* bottom = &frame;
  while (bottom->caller != nullptr) bottom = bottom->caller;
  return bottom->extras && bottom->extras->question ? &bottom->extras->question : nullptr;
}

void answer_question(Agent& agent, Frame& frame) {
  std::unique_ptr<Message>* asked = question_of(frame);
  if (asked == nullptr) return;
  const std::unique_ptr<Message> question = std::move(*asked);
  try {
    // A question came as a term, so its frame's goal has all of its variables.
    const Term& answer = frame.answer.is_empty() ? frame.goal : frame.answer;
    reply(agent, *question, "tell", resolve(answer, &agent));
  } catch (const TermError& error) {
    report_condition_error(agent, error, *frame.plan().sites.front());
    refuse(agent, *question, "ask_failed", error.what());
  } catch (const LimitError& error) {
    refuse(agent, *question, "over_limit", error.what());
    throw;
  }
}

void refuse_question_of(Agent& agent, const Intention& intention, const std::string& problem) {
  if (std::unique_ptr<Message>* question = intention.top ? question_of(*intention.top) : nullptr)
    refuse(agent, *std::exchange(*question, nullptr), "over_limit", problem);
}

void reply(Agent& agent, const Message& question, KnownName performative, Term content) {
  Member* asker = sender_of(agent, question);
  if (asker == nullptr) return;
  try {
    dispatch(agent, *asker, known(performative), std::move(content), agent.mailbox().new_id(),
             question.id);
  } catch (const ActionError& error) {
    refuse(agent, question, "ask_failed", error.what());
  } catch (...) {
    refuse(agent, question, "over_limit", overruns::current_failure(agent)->message);
  }
}

}  // namespace conatus::engine::mail
