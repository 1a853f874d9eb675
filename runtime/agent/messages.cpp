// Sends messages, and does what each performative asks.
#include <fmt/format.h>

#include "runtime/agent/agent.h"
#include "runtime/agent/explain.h"
#include "runtime/agent/introspection.h"
#include "runtime/syntax/parser.h"
#include "runtime/term/list.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

// A list's items, or else the term alone.
std::vector<Term> each_of(const Term& content) {
  return content.is_list() ? Items(content).to_vector() : std::vector<Term>{content};
}

[[gnu::always_inline]] inline Fact fact_from(Term literal, const Term& source) {
  if (!is_decorated(literal)) return {std::move(literal), Annotations::from(source)};
  return Fact::of(with_nested_source(literal, source));
}

}  // namespace

Member& Agent::receiver_named(const Term& name) {
  Member* found = name.is("self") ? this : host_->find_member(name);
  if (found != nullptr) return *found;
  throw ActionError(
      "receiver_not_found",
      "there is no agent named " + abridged(name.is_string() ? Term::atom(name.text()) : name), 0);
}

void Agent::require_room(const Member& receiver) const {
  if (!receiver.is_full) [[likely]]
    return;
  throw LimitError(
      fmt::format("{} has too much left to deal with to take a message", receiver.name().text()),
      worker().limits, &Limits::backlog);
}

void Agent::send(const Term& receiver, const Term& performative, Term content,
                 std::uint64_t in_reply_to) {
  send(receiver_named(receiver), performative, std::move(content), in_reply_to);
}

void Agent::send(Member& receiver, const Term& performative, Term content,
                 std::uint64_t in_reply_to) {
  // An answer is never refused, since the asker is waiting for it.
  if (!is_question(in_reply_to)) require_room(receiver);
  last_message_ += 2;
  dispatch(receiver, performative, std::move(content), last_message_, in_reply_to);
  expect_reply();
}

[[gnu::always_inline]] inline void Agent::dispatch(Member& receiver, const Term& performative,
                                                   Term content, std::uint64_t id,
                                                   std::uint64_t in_reply_to) {
  if (receiver.is_remote) [[unlikely]]
    host_->check_travel(content, receiver);
  detach(content);
  outbox_.push(std::unique_ptr<Message>(new Message{
      {}, nullptr, nullptr, &receiver, name(), performative, std::move(content), id, in_reply_to}));
}

void Agent::ask(std::span<const Term> receivers, bool wants_list, const Term& performative,
                Term content, const Term& answer, Time timeout) {
  absl::InlinedVector<Member*, 1> targets;
  for (const Term& receiver : receivers) {
    targets.push_back(&receiver_named(receiver));
    require_room(*targets.back());
  }
  auto asking = std::make_unique<Wait>();
  asking->kind = Wait::Kind::answer;
  asking->awaited = answer;
  last_message_ += 2;
  asking->number = last_message_ + 1;
  asking->answers_missing = targets.size();
  if (wants_list) asking->answers.emplace();
  for (Member* const& target : targets) {
    const bool is_last = &target == &targets.back();
    dispatch(*target, performative, is_last ? std::exchange(content, {}) : content, asking->number,
             0);
  }
  wait(std::move(asking), targets.empty() ? Time() : timeout);
}

void Agent::open(std::unique_ptr<Message> message) {
  if (is_question(message->in_reply_to)) return take_answer(*message);
  if (message->sender.is(name())) message->sender = known("self");
  const Term& performative = message->performative;
  Term& content = message->content;
  if (!plans_.features().message_plans && Key::exists_for(content)) {
    if (performative.is("achieve")) {
      if (!achieve_directly(content, message->sender))
        raise_goal(fact_from(std::move(content), message->sender));
      return;
    }
    if (performative.is("tell"))
      return add_fact(fact_from(std::move(content), message->sender), true);
    if (performative.is("signal")) return raise_signal(content, message->sender);
  }
  // A question waits behind earlier events. Nothing else does, so a tell never overtakes an untell.
  const bool is_question =
      performative.is("askOne") || performative.is("askAll") || performative.is("askHow");
  if (!plans_.features().message_plans && (!is_question || (events_.empty() && atomic_ == nullptr)))
    return obey(std::move(message));
  events_.push(std::unique_ptr<Event>(
      new Event{.literal = known("kqml_received"), .message = std::move(message)}));
}

// Makes a message's event the goal that the program's own kqml_received plans expect.
void Agent::present(Event& event) {
  const Message& message = *event.message;
  event.literal =
      make_structure(known("kqml_received"), message.sender, message.performative,
                     renamed(message.content), Term::atom(fmt::format("mid{}", message.id)));
  event.annotations = Annotations::self();
}

[[gnu::always_inline]] inline void Agent::raise_goal(Fact goal) {
  post(std::unique_ptr<Event>(
      new Event{.literal = std::move(goal.literal), .annotations = std::move(goal.annotations)}));
}

void Agent::raise_signal(const Term& literal, const Term& source) {
  const Term marked =
      add_annotations(with_nested_source(literal, source), make_pair(known("signal"), Term::nil()));
  raise_belief(TriggerKind::belief_added, Key(marked), Fact::of(marked));
}

// An answer that comes too late is dropped.
void Agent::take_answer(const Message& message) {
  Intention* asker = extras_ ? extras_->waits.asker(message.in_reply_to) : nullptr;
  if (asker == nullptr) return;
  Wait& wait = *asker->wait;
  if (const bool is_over_limit = message.performative.is("over_limit");
      is_over_limit || message.performative.is("ask_failed")) {
    interrupt(*asker);
    return fail(*asker,
                make_failure(is_over_limit ? KnownName("over_limit") : KnownName("ask_failed"),
                             fmt::format("{} could not answer: {}", message.sender.text(),
                                         to_text(message.content))));
  }
  Term answer = known("false");
  if (message.performative.is("tellHow")) {
    std::vector<Term> plans = each_of(message.content);
    const Term source = Annotations::from(message.sender).list();
    for (Term& plan : plans) {
      if (plan.has_form(Form::plan))
        plan = relabelled(plan, add_annotations(without_own_source(plan[label_part]), source));
    }
    answer = make_list(plans);
  } else if (!message.performative.is("untell")) {
    // The source would be thrown away by an answer that is only taken apart.
    const bool is_taken_apart =
        wait.awaited.is_structure() && message.content.is_structure() && !wait.answers;
    answer = is_taken_apart ? message.content : with_nested_source(message.content, message.sender);
  }
  if (wait.answers) {
    wait.answers->push_back(std::move(answer));
    if (--wait.answers_missing > 0) return;
    answer = make_list(*wait.answers);
  }
  extras_->waits.remove(*asker);
  asker->state = Intention::State::running;
  finish_asking(*asker, *std::exchange(asker->wait, nullptr), answer);
}

void Agent::finish_asking(Intention& asker, const Wait& wait, const Term& answer) {
  Unifier& unifier = worker().unifier;
  std::string problem;
  try {
    if (!unifier.try_unify(wait.awaited, answer)) {
      problem = fmt::format("the answer {} does not unify with {}", abridged(answer),
                            abridged(wait.awaited));
      if (is_literal(answer) && !namespace_of(answer).is("default") && is_unknown(wait.awaited))
        problem += ", which is in another namespace; _::Answer fits any";
    }
  } catch (const TermError& error) {
    problem = error.what();
  }
  unifier.forget(0);
  problem.empty()
      ? carry_on(asker)
      : fail(asker, make_failure(wait.errand ? KnownName("action_failed") : KnownName("ask_failed"),
                                 problem));
}

void Agent::obey(std::unique_ptr<Message> letter) {
  const Message& message = *letter;
  const Term sender = message.sender;
  const Term performative = message.performative;
  const Message envelope = {.sender = sender, .performative = performative, .id = message.id};
  try {
    if (performative.is("askOne")) {
      answer_one(letter);
    } else if (performative.is("askAll")) {
      answer_all(message);
    } else if (performative.is("askHow")) {
      reply(message, "tellHow",
            make_list(relevant_plans(*this, to_trigger(*this, message.content))));
    } else {
      for (const Term& item : each_of(message.content)) {
        try {
          obey(performative, item, sender);
        } catch (const TermError& error) {
          ignore(envelope, "ask_failed", error.what());
        }
      }
    }
  } catch (const TermError& error) {
    ignore(envelope, "ask_failed", error.what());
  } catch (...) {
    ignore(envelope, "over_limit", overrun()->message);
  }
}

void Agent::ignore(const Message& message, KnownName error, const std::string& problem) {
  if (is_question(message.id)) return refuse(message, error, problem);
  report(syntax::warning(
      {},
      fmt::format("agent {} ignored a message from {} with the performative {}: {}", name().text(),
                  message.sender.text(), to_text(message.performative), problem)));
}

void Agent::obey(const Term& performative, const Term& content, const Term& sender) {
  Unifier unifier(this);
  if (performative.is("tellHow")) {
    const Term plan = to_plan(*this, content);
    return add_plan(relabelled(plan, without_own_source(plan[label_part])), sender, false);
  }
  if (performative.is("untellHow")) return remove_plan(content, sender);
  if (performative.is("tell") && content.has_form(Form::rule)) {
    return add_belief(
        make_compound(Form::rule, 0, with_nested_source(content[0], sender), content[1]), true);
  }
  const bool is_known = performative.is("tell") || performative.is("untell") ||
                        performative.is("achieve") || performative.is("unachieve") ||
                        performative.is("signal");
  if (!is_known) throw TermError("it is not one of KQML's, and no +!kqml_received plan takes it");
  if (performative.is("unachieve") && (is_literal(content) || is_unknown(content))) {
    return drop_desires(*this, content);
  }
  if (!Key::exists_for(content))
    throw TermError("expected a literal, but got " + abridged(content));
  if (performative.is("tell")) return add_fact(fact_from(renamed(content), sender), true);
  if (performative.is("achieve")) return raise_goal(fact_from(renamed(content), sender));
  if (performative.is("signal")) return raise_signal(content, sender);
  remove_belief(with_nested_source(content, sender), unifier);
}

// Takes the question only if a plan is to answer it.
void Agent::answer_one(std::unique_ptr<Message>& question) {
  const Term& query = question->content;
  const bool is_simple = Key::exists_for(query) && !is_internal_action(query);
  if (!is_simple || beliefs().find(Key(query)) != nullptr) {
    // A tail collects the belief's own annotations, which go back with it.
    const Term asked = is_simple ? add_annotations(query, Term::variable()) : query;
    Term answer;
    solve(asked, nullptr, [&] {
      answer = resolve(asked, this);
      return false;
    });
    if (!answer.is_empty()) return reply(*question, "tell", without_own_source(answer));
  }
  if (!is_simple || !plans_.has_plans(TriggerKind::test_added, Key(query), query)) {
    return reply(*question, "untell", query);
  }
  Fact goal = fact_from(query, question->sender);
  post(std::unique_ptr<Event>(new Event{.literal = std::move(goal.literal),
                                        .annotations = std::move(goal.annotations),
                                        .message = std::move(question),
                                        .kind = TriggerKind::test_added}));
}

void Agent::answer_all(const Message& question) {
  const Term& query = question.content;
  const Term asked = Key::exists_for(query) && !is_internal_action(query)
                         ? add_annotations(query, Term::variable())
                         : query;
  std::vector<Term> answers;
  solve(asked, nullptr, [&] {
    answers.push_back(without_own_source(renamed(resolve(asked, this))));
    return true;
  });
  reply(question, "tell", make_list(answers));
}

// If the frames from `frame` down to `caller` were answering a question, sends the answer.
void Agent::answer_question(Frame& frame, const Frame* caller, const Term& answer) {
  if (caller != nullptr || frame.role == Frame::Role::reaction) return;
  Frame* bottom = &frame;
  while (bottom->caller != nullptr) bottom = bottom->caller;
  if (!bottom->extras || !bottom->extras->question) return;
  const std::unique_ptr<Message> question = std::move(bottom->extras->question);
  try {
    reply(*question, "tell", resolve(answer, this));
  } catch (const TermError& error) {
    warn(error, {.span = frame.plan->trigger_span});
    refuse(*question, "ask_failed", error.what());
  } catch (const LimitError& error) {
    refuse(*question, "over_limit", error.what());
    throw;
  }
}

void Agent::reply(const Message& question, KnownName performative, Term content) {
  Member* asker = question.sender.is("self") ? this : host_->find_member(question.sender);
  if (asker == nullptr) return;
  try {
    dispatch(*asker, known(performative), std::move(content), last_message_ += 2, question.id);
  } catch (const ActionError& error) {
    refuse(question, "ask_failed", error.what());
  } catch (...) {
    refuse(question, "over_limit", overrun()->message);
  }
}

void Agent::refuse(const Message& question, KnownName error, const std::string& problem) {
  Member* asker = question.sender.is("self") ? this : host_->find_member(question.sender);
  if (asker != nullptr && is_question(question.id))
    return dispatch(*asker, known(error), Term::string(problem), last_message_ += 2, question.id);
  report(syntax::warning({}, fmt::format("agent {} could not answer: {}", name().text(), problem)));
}

void Agent::refuse_question_of(const Intention& intention, const std::string& problem) {
  const Frame* bottom = intention.top.get();
  while (bottom != nullptr && bottom->caller != nullptr) bottom = bottom->caller;
  if (bottom != nullptr && bottom->extras && bottom->extras->question)
    refuse(*std::exchange(bottom->extras->question, nullptr), "over_limit", problem);
}

}  // namespace conatus::engine
