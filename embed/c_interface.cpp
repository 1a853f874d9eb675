// The C interface, on top of the C++ one. No exception leaves it.

#include <deque>

#include "conatus/conatus.h"
#include "conatus/conatus_c.h"
#include "runtime/interface/exceptions.h"
#include "runtime/interface/library_c.h"

// NOLINTBEGIN(readability-identifier-naming): C fixes the name.
struct conatus_system {
  conatus::System system;
  conatus_library library = {&system.library()};  // It has the last error.
  std::string snapshot;
};
// NOLINTEND(readability-identifier-naming)

namespace {

static_assert(CONATUS_ON_TIME == static_cast<int>(conatus::Progress::on_time));
static_assert(CONATUS_IDLE == static_cast<int>(conatus::Progress::idle));
static_assert(CONATUS_OUT_OF_BUDGET == static_cast<int>(conatus::Progress::out_of_budget));
static_assert(CONATUS_WAITING == static_cast<int>(conatus::Progress::waiting));
static_assert(CONATUS_STOPPED == static_cast<int>(conatus::Progress::stopped));

using conatus::engine::required;

// Gives what `work` does, or zero if that is nothing.
template <typename Work>
int guard(conatus_system* handle, const Work& work) noexcept {
  if (handle == nullptr) return -1;
  try {
    if constexpr (std::is_void_v<decltype(work(handle->system))>) {
      work(handle->system);
      return 0;
    } else {
      return static_cast<int>(work(handle->system));
    }
  } catch (...) {
    handle->library.error = conatus::engine::message_of_current_exception();
    return -1;
  }
}

}  // namespace

conatus_system* conatus_create(int clock, uint64_t seed, size_t threads) {
  if (clock != CONATUS_REAL_CLOCK && clock != CONATUS_SIMULATED_CLOCK) return nullptr;
  try {
    return new conatus_system{conatus::System(
        clock == CONATUS_REAL_CLOCK ? conatus::Clock::real : conatus::Clock::simulated, seed,
        threads)};
  } catch (...) {
    return nullptr;
  }
}

void conatus_destroy(conatus_system* system) { delete system; }

const char* conatus_error(const conatus_system* system) {
  return system != nullptr ? system->library.error.c_str() : "the system is null";
}

int conatus_on_output(conatus_system* system, int kind, conatus_output callback, void* user) {
  const auto pass = [=](std::string_view agent, std::string_view text) {
    if (callback != nullptr)
      callback(user, kind, std::string(agent).c_str(), std::string(text).c_str());
  };
  return guard(system, [&](conatus::System& target) {
    if (kind == CONATUS_PRINT) return target.on_print(pass);
    if (kind == CONATUS_PROBLEM && callback == nullptr) return target.on_problem(nullptr);
    if (kind == CONATUS_PROBLEM)
      return target.on_problem([=](std::string_view text) { pass("", text); });
    if (kind != CONATUS_TRACE) throw conatus::Error("there is no such kind of output");
    if (callback == nullptr) return target.on_trace(nullptr);
    target.on_trace([=](std::string_view agent, const conatus::Value& event) {
      pass(agent, event.to_source());
    });
  });
}

int conatus_set_parameter(conatus_system* system, const char* name, const char* term) {
  return guard(system, [&](auto& target) {
    target.set_parameter(required(name), conatus::Value::parse(required(term)));
  });
}

int conatus_set_limit(conatus_system* system, const char* name, double value) {
  return guard(system, [&](auto& target) { target.set_limit(required(name), value); });
}

int conatus_set_think_time(conatus_system* system, double milliseconds) {
  return guard(system, [&](auto& target) { target.set_think_time(milliseconds); });
}

int conatus_set_encoding(conatus_system* system, const char* name) {
  return guard(system, [&](auto& target) { target.set_encoding(required(name)); });
}

int conatus_load_plugin(conatus_system* system, const char* path) {
  return guard(system, [&](auto& target) { target.library().load_plugin(required(path)); });
}

int conatus_load_project(conatus_system* system, const char* path) {
  return guard(system, [&](auto& target) { target.load_project(required(path)); });
}

int conatus_add_source(conatus_system* system, const char* file, const char* text) {
  return guard(system, [&](auto& target) { target.add_source(required(file), required(text)); });
}

int conatus_add_agent(conatus_system* system, const char* name, const char* file) {
  return guard(system, [&](conatus::System& target) {
    if (target.has_agent(required(name)))
      throw conatus::Error("there is already an agent named " + std::string(name));
    target.add_agent(name, required(file));
  });
}

int conatus_set_environment(conatus_system* system, const char* call) {
  return guard(system, [&](auto& target) { target.set_environment(required(call)); });
}

int conatus_add_belief(conatus_system* system, const char* agent, const char* belief) {
  return guard(system, [&](auto& target) { target.add_belief(required(agent), required(belief)); });
}

int conatus_remove_belief(conatus_system* system, const char* agent, const char* pattern) {
  return guard(system,
               [&](auto& target) { target.remove_belief(required(agent), required(pattern)); });
}

int conatus_add_goal(conatus_system* system, const char* agent, const char* goal) {
  return guard(system, [&](auto& target) { target.add_goal(required(agent), required(goal)); });
}

int conatus_send(conatus_system* system, const char* sender, const char* receiver,
                 const char* performative, const char* content) {
  return guard(system, [&](auto& target) {
    target.send(required(sender), required(receiver), required(performative), required(content));
  });
}

int conatus_query(conatus_system* system, const char* agent, const char* formula, size_t limit,
                  conatus_answer callback, void* user) {
  return guard(system, [&](conatus::System& target) {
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

int conatus_step(conatus_system* system, double milliseconds, uint64_t budget) {
  return guard(system, [&](auto& target) {
    return target.step(milliseconds, budget == 0 ? UINT64_MAX : budget);
  });
}

double conatus_now(const conatus_system* system) {
  return system != nullptr ? system->system.now() : 0;
}

void conatus_interrupt(conatus_system* system) {
  if (system != nullptr) system->system.interrupt();
}

int conatus_close(conatus_system* system) {
  return guard(system, [](auto& target) { target.close(); });
}

int conatus_exit_status(const conatus_system* system) {
  return system != nullptr ? system->system.exit_status() : -1;
}

const void* conatus_save(conatus_system* system, size_t* size) {
  const int result = guard(system, [&](auto& target) {
    required(size);
    system->snapshot = target.save();
    *size = system->snapshot.size();
  });
  return result == 0 ? system->snapshot.data() : nullptr;
}

int conatus_restore(conatus_system* system, const void* snapshot, size_t size) {
  return guard(system, [&](auto& target) {
    target.restore({static_cast<const char*>(required(snapshot)), size});
  });
}

int conatus_restore_with_seed(conatus_system* system, const void* snapshot, size_t size,
                              uint64_t seed) {
  return guard(system, [&](auto& target) {
    target.restore({static_cast<const char*>(required(snapshot)), size}, seed);
  });
}

int conatus_reload(conatus_system* system) {
  return guard(system, [](auto& target) { return target.reload(); });
}

conatus_library* conatus_library_of(conatus_system* system) {
  return system != nullptr ? &system->library : nullptr;
}

int conatus_add_action(conatus_system* system, const char* signature, const char* help,
                       conatus_action action, void* user) {
  return conatus_declare_action(conatus_library_of(system), signature, help, CONATUS_TOUCHES_SERIAL,
                                action, user);
}
