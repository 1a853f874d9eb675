// What a host in C does to single agents.
#include <deque>

#include "embed/c/system.h"
#include "runtime/term/list.h"

// NOLINTNEXTLINE(readability-identifier-naming): C fixes the name.
struct conatus_prepared : conatus::engine::PreparedTerm {
  using PreparedTerm::PreparedTerm;
};

namespace {

static_assert(CONATUS_DROP_GOAL == static_cast<int>(conatus::Change::drop_goal));
static_assert(sizeof(conatus_agent) == sizeof(conatus::AgentId));

using conatus::c::required;
using conatus::c::with_system;

conatus::Change change_of(int kind) {
  if (kind < CONATUS_ADD_BELIEF || kind > CONATUS_DROP_GOAL)
    throw conatus::Error("there is no such kind of change");
  return static_cast<conatus::Change>(kind);
}

conatus::engine::Term term_of(conatus_system& system, conatus_term term) {
  return *conatus::Borrowed(conatus::c::made_in(system, term)->view);
}

template <typename Item>
std::span<const Item> span_of(const Item* items, size_t count) {
  return {count > 0 ? required(items) : items, count};
}

}  // namespace

int conatus_remove_agent(conatus_system* system, const char* agent) {
  return with_system(system, [&](auto& target) { target.remove_agent(required(agent)); });
}

int conatus_pause_agent(conatus_system* system, const char* agent) {
  return with_system(system, [&](auto& target) { target.pause_agent(required(agent)); });
}

int conatus_resume_agent(conatus_system* system, const char* agent) {
  return with_system(system, [&](auto& target) { target.resume_agent(required(agent)); });
}

conatus_agent conatus_agent_id(conatus_system* system, const char* agent) {
  conatus::AgentId id{};
  with_system(system, [&](auto& target) { id = target.id_of(required(agent)); });
  return static_cast<conatus_agent>(id);
}

const char* conatus_agent_name(conatus_system* system, conatus_agent agent) {
  return with_system<const char*>(system, [&](auto& target) {
    return (system->text = target.name_of(conatus::AgentId{agent})).c_str();
  });
}

int conatus_agents(conatus_system* system, conatus_agent* agents, size_t capacity) {
  return with_system(system, [&](auto& /*target*/) {
    const conatus::engine::Population& population = system->parts->session.system().population();
    size_t count = 0;
    for (const conatus::engine::Member& each : population.members()) {
      if (count == capacity) break;
      required(agents)[count++] = each.number;
    }
    return population.size();
  });
}

int conatus_add_percept(conatus_system* system, const char* agent, const char* percept) {
  return with_system(system,
                     [&](auto& target) { target.add_percept(required(agent), required(percept)); });
}

int conatus_set_belief(conatus_system* system, const char* agent, const char* belief, size_t keys) {
  return with_system(system, [&](auto& target) {
    return target.set_belief(required(agent), required(belief), keys);
  });
}

int conatus_set_percept(conatus_system* system, const char* agent, const char* percept,
                        size_t keys) {
  return with_system(system, [&](auto& target) {
    return target.set_percept(required(agent), required(percept), keys);
  });
}

int conatus_remove_beliefs(conatus_system* system, const char* agent, const char* pattern) {
  return with_system(system, [&](auto& target) {
    return target.remove_beliefs(required(agent), required(pattern));
  });
}

int conatus_remove_percepts(conatus_system* system, const char* agent, const char* pattern) {
  return with_system(system, [&](auto& target) {
    return target.remove_percepts(required(agent), required(pattern));
  });
}

int conatus_drop_goal(conatus_system* system, const char* agent, const char* pattern) {
  return with_system(
      system, [&](auto& target) { return target.drop_goal(required(agent), required(pattern)); });
}

int conatus_add_belief(conatus_system* system, const char* agent, const char* belief) {
  return with_system(system,
                     [&](auto& target) { target.add_belief(required(agent), required(belief)); });
}

int conatus_remove_belief(conatus_system* system, const char* agent, const char* pattern) {
  return with_system(
      system, [&](auto& target) { target.remove_belief(required(agent), required(pattern)); });
}

int conatus_add_goal(conatus_system* system, const char* agent, const char* goal) {
  return with_system(system,
                     [&](auto& target) { target.add_goal(required(agent), required(goal)); });
}

int conatus_send(conatus_system* system, const char* sender, const char* receiver,
                 const char* performative, const char* content) {
  return with_system(system, [&](auto& target) {
    target.send(required(sender), required(receiver), required(performative), required(content));
  });
}

int conatus_query(conatus_system* system, const char* agent, const char* formula, size_t limit,
                  conatus_answer callback, void* user) {
  return with_system(system, [&](conatus::System& target) {
    const std::vector<conatus::Answer> answers =
        target.query(required(agent), required(formula), limit == 0 ? SIZE_MAX : limit);
    for (const conatus::Answer& answer : answers) {
      std::deque<std::string> texts;
      std::vector<const char*> names;
      std::vector<const char*> values;
      for (const auto& [name, value] : answer) {
        names.push_back(name.c_str());
        values.push_back(texts.emplace_back(value.to_source()).c_str());
      }
      if (callback != nullptr) callback(user, names.size(), names.data(), values.data());
    }
    return answers.size();
  });
}

int conatus_update(conatus_system* system, const conatus_change* changes, size_t count) {
  return with_system(system, [&](auto& /*target*/) {
    conatus::engine::AgentControl& control = system->parts->control;
    size_t changed = 0;
    control.guard([&] {
      for (const conatus_change& each : span_of(changes, count)) {
        changed += control.change(control.agent(conatus::AgentId{each.agent}), change_of(each.kind),
                                  term_of(*system, each.term), each.keys);
      }
    });
    return changed;
  });
}

int conatus_send_term(conatus_system* system, const char* sender, conatus_agent receiver,
                      const char* performative, conatus_term content) {
  return with_system(system, [&](auto& /*target*/) {
    conatus::engine::AgentControl& control = system->parts->control;
    control.guard([&] {
      control.send(required(sender), control.agent(conatus::AgentId{receiver}),
                   required(performative), term_of(*system, content));
    });
  });
}

conatus_prepared* conatus_prepare(conatus_system* system, const char* source) {
  return with_system<conatus_prepared*>(system, [&](conatus::System& target) {
    return new conatus_prepared(target.library(), system->parts->session.translator(),
                                conatus::Value::code(required(source)));
  });
}

void conatus_prepared_destroy(conatus_prepared* prepared) { delete prepared; }

const char* conatus_prepared_variable(const conatus_prepared* prepared, size_t index) {
  const bool exists = prepared != nullptr && index < prepared->variables().size();
  return exists ? prepared->variables()[index].c_str() : nullptr;
}

int conatus_update_each(conatus_system* system, int kind, const conatus_prepared* literal,
                        size_t keys, const conatus_agent* agents, size_t count,
                        const double* numbers) {
  return with_system(system, [&](auto& /*target*/) {
    const size_t width = required(literal)->variables().size();
    return system->parts->control.change_each(
        change_of(kind), *literal,
        span_of(reinterpret_cast<const conatus::AgentId*>(agents), count),
        span_of(numbers, count * width), keys);
  });
}

conatus_term conatus_ask(conatus_system* system, conatus_agent agent,
                         const conatus_prepared* formula, const conatus_term* inputs, size_t count,
                         size_t limit) {
  namespace engine = conatus::engine;
  return with_system<conatus_term>(system, [&](auto& /*target*/) {
    engine::AgentControl& control = system->parts->control;
    conatus_term list = nullptr;
    control.guard([&] {
      engine::pool::Vector<engine::Term> answers;
      control.ask(
          control.agent(conatus::AgentId{agent}), *required(formula), count,
          [&](size_t index) { return term_of(*system, required(inputs)[index]); },
          limit == 0 ? SIZE_MAX : limit,
          [&](std::span<const engine::Term> values) { answers.push_back(make_list(values)); });
      list = system->terms.hand(
          conatus::Translator::of(*system->terms.builder).keep(make_list(answers)));
    });
    return list;
  });
}
