#include "embed/c/system.h"

#include <cmath>
#include <tuple>

#include "conatus/conatus.h"

namespace {

static_assert(CONATUS_GAME_CLOCK == static_cast<int>(conatus::Clock::game));
static_assert(CONATUS_ERROR == static_cast<int>(conatus::Problem::Severity::error));
static_assert(CONATUS_ON_TIME == static_cast<int>(conatus::Progress::on_time));
static_assert(CONATUS_IDLE == static_cast<int>(conatus::Progress::idle));
static_assert(CONATUS_OUT_OF_BUDGET == static_cast<int>(conatus::Progress::out_of_budget));
static_assert(CONATUS_WAITING == static_cast<int>(conatus::Progress::waiting));
static_assert(CONATUS_STOPPED == static_cast<int>(conatus::Progress::stopped));

using conatus::c::required;
using conatus::c::with_system;

class CAllocator final : public std::pmr::memory_resource {
 public:
  CAllocator(conatus_allocate take, conatus_free give_back, void* user)
      : allocate_(required(take)), free_(required(give_back)), user_(user) {}

 private:
  void* do_allocate(std::size_t size, std::size_t /*alignment*/) override {
    void* block = allocate_(user_, size);
    if (block == nullptr) throw std::bad_alloc();
    return block;
  }
  void do_deallocate(void* block, std::size_t size, std::size_t /*alignment*/) override {
    free_(user_, block, size);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  conatus_allocate allocate_;
  conatus_free free_;
  void* user_;
};

// The terms of a frame last until its step is over.
int run_and_clear(conatus_system* system, const auto& run) {
  return with_system(system, [&](conatus::System& target) {
    const conatus::Progress progress = run(target);
    system->terms.clear();
    return progress;
  });
}

std::function<void(std::string_view, const conatus::Value&)> listener_for(conatus_system& system,
                                                                          conatus_event callback,
                                                                          void* user) {
  if (callback == nullptr) return nullptr;
  return
      [parts = system.parts, callback, user](std::string_view agent, const conatus::Value& event) {
        conatus::Translator translator = parts->session.translator();
        conatus_call terms = {&translator};
        callback(user, terms.hand(agent), terms.hand(translator.keep(translator.term(event))));
      };
}

}  // namespace

conatus_term conatus::c::made_in(conatus_system& system, conatus_term term) {
  if (term == nullptr && system.terms.error)
    std::rethrow_exception(std::exchange(system.terms.error, nullptr));
  return required(term);
}

conatus_term conatus::c::hand_out(conatus_system& system, const Value& value) {
  const engine::System::Scope scope(system.parts->session.system());
  return system.terms.hand(system.terms.builder->term(value));
}

int conatus_set_allocator(conatus_allocate allocate, conatus_free release, void* user) {
  std::string error;
  return conatus::c::attempt(error, [&] {
    auto allocator = std::make_unique<CAllocator>(allocate, release, user);
    conatus::set_allocator(*allocator);
    std::ignore = allocator.release();  // Blocks are freed until the process ends.
  });
}

conatus_system* conatus_create(int clock, uint64_t seed, size_t threads) {
  if (clock < CONATUS_REAL_CLOCK || clock > CONATUS_GAME_CLOCK) return nullptr;
  try {
    return new conatus_system{conatus::System(static_cast<conatus::Clock>(clock), seed, threads)};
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
  return with_system(system, [&](conatus::System& target) {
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

int conatus_on_problem(conatus_system* system, conatus_problem_listener callback, void* user) {
  return with_system(system, [&](conatus::System& target) {
    if (callback == nullptr) return target.on_report(nullptr);
    target.on_report([=](const conatus::Problem& found) {
      const conatus_problem problem = {static_cast<int>(found.severity),
                                       found.line,
                                       found.column,
                                       found.kind.c_str(),
                                       found.agent.c_str(),
                                       found.file.c_str(),
                                       found.message.c_str(),
                                       found.text.c_str()};
      callback(user, &problem);
    });
  });
}

int conatus_on_trace(conatus_system* system, conatus_event callback, void* user) {
  return with_system(system,
                     [&](auto& target) { target.on_trace(listener_for(*system, callback, user)); });
}

int conatus_on_row(conatus_system* system, conatus_event callback, void* user) {
  return with_system(system,
                     [&](auto& target) { target.on_row(listener_for(*system, callback, user)); });
}

int conatus_set_file_reader(conatus_system* system, conatus_file_reader reader, void* user) {
  return with_system(system, [&](conatus::System& target) {
    if (reader == nullptr) return target.set_file_reader(nullptr);
    target.set_file_reader([=](const std::string& path) -> std::optional<std::string> {
      const void* bytes = nullptr;
      size_t size = 0;
      const int result = reader(user, path.c_str(), &bytes, &size);
      if (result < 0) throw conatus::Error("the host's reader failed");
      if (result == 0) return std::nullopt;
      return size > 0 ? std::string(static_cast<const char*>(required(bytes)), size) : "";
    });
  });
}

conatus_builder* conatus_builder_of(conatus_system* system) {
  return system != nullptr ? &system->terms : nullptr;
}

int conatus_set_parameter_term(conatus_system* system, const char* name, conatus_term term) {
  return with_system(system, [&](auto& target) {
    target.set_parameter(required(name), conatus::c::value_of(conatus::c::made_in(*system, term)));
  });
}

int conatus_set_parameter(conatus_system* system, const char* name, const char* term) {
  return with_system(system, [&](auto& target) {
    target.set_parameter(required(name), conatus::Value::parse(required(term)));
  });
}

int conatus_set_limit(conatus_system* system, const char* name, double value) {
  return with_system(system, [&](auto& target) { target.set_limit(required(name), value); });
}

int conatus_set_think_time(conatus_system* system, double milliseconds) {
  return with_system(system, [&](auto& target) { target.set_think_time(milliseconds); });
}

int conatus_set_encoding(conatus_system* system, const char* name) {
  return with_system(system, [&](auto& target) { target.set_encoding(required(name)); });
}

int conatus_load_plugin(conatus_system* system, const char* path) {
  return with_system(system, [&](auto& target) { target.library().load_plugin(required(path)); });
}

int conatus_load_project(conatus_system* system, const char* path) {
  return with_system(system, [&](auto& target) { target.load_project(required(path)); });
}

int conatus_add_source(conatus_system* system, const char* file, const char* text) {
  return with_system(system,
                     [&](auto& target) { target.add_source(required(file), required(text)); });
}

int conatus_add_agent(conatus_system* system, const char* name, const char* file) {
  return with_system(system, [&](conatus::System& target) {
    if (target.has_agent(required(name)))
      throw conatus::Error("there is already an agent named " + std::string(name));
    target.add_agent(name, required(file));
  });
}

int conatus_set_environment(conatus_system* system, const char* call) {
  return with_system(system, [&](auto& target) { target.set_environment(required(call)); });
}

int conatus_step(conatus_system* system, double milliseconds, uint64_t budget) {
  return run_and_clear(system, [&](auto& target) {
    return target.step(milliseconds, budget == 0 ? UINT64_MAX : budget);
  });
}

int conatus_step_within(conatus_system* system, double milliseconds, double microseconds) {
  return run_and_clear(system, [&](auto& target) {
    const double nanoseconds = microseconds > 0 ? std::ceil(std::min(microseconds * 1e3, 1e18)) : 0;
    return target.step(milliseconds, std::chrono::nanoseconds(static_cast<int64_t>(nanoseconds)));
  });
}

int conatus_run(conatus_system* system) {
  return run_and_clear(system, [](auto& target) { return target.run(); });
}

double conatus_lag(const conatus_system* system, size_t* agents) {
  const conatus::Lag lag = system != nullptr ? system->system.lag() : conatus::Lag();
  if (agents != nullptr) *agents = lag.agents;
  return lag.milliseconds;
}

int conatus_metrics(conatus_system* system, conatus_metric callback, void* user) {
  return with_system(system, [&](conatus::System& target) {
    const std::map<std::string, double> metrics = target.metrics();
    for (const auto& [name, value] : metrics) required(callback)(user, name.c_str(), value);
    return metrics.size();
  });
}

conatus_term conatus_parameter(conatus_system* system, const char* name) {
  return with_system<conatus_term>(system, [&](conatus::System& target) {
    return conatus::c::hand_out(*system, target.parameter(required(name)));
  });
}

int conatus_close_viewer(conatus_system* system) {
  return with_system(system, [](auto& target) { target.close_viewer(); });
}

double conatus_now(const conatus_system* system) {
  return system != nullptr ? system->system.now() : 0;
}

void conatus_interrupt(conatus_system* system) {
  if (system != nullptr) system->system.interrupt();
}

int conatus_close(conatus_system* system) {
  return with_system(system, [](auto& target) { target.close(); });
}

int conatus_exit_status(const conatus_system* system) {
  return system != nullptr ? system->system.exit_status() : -1;
}

const void* conatus_save(conatus_system* system, size_t* size) {
  const int result = with_system(system, [&](auto& target) {
    required(size);
    system->snapshot = target.save();
    *size = system->snapshot.size();
  });
  return result == 0 ? system->snapshot.data() : nullptr;
}

int conatus_restore(conatus_system* system, const void* snapshot, size_t size) {
  return with_system(system, [&](auto& target) {
    target.restore({static_cast<const char*>(required(snapshot)), size});
  });
}

int conatus_restore_with_seed(conatus_system* system, const void* snapshot, size_t size,
                              uint64_t seed) {
  return with_system(system, [&](auto& target) {
    target.restore({static_cast<const char*>(required(snapshot)), size}, seed);
  });
}

int conatus_reload(conatus_system* system) {
  return with_system(system, [](auto& target) { return target.reload(); });
}

conatus_library* conatus_library_of(conatus_system* system) {
  return system != nullptr ? &system->library : nullptr;
}

int conatus_add_action(conatus_system* system, const char* signature, const char* help,
                       conatus_action action, void* user) {
  return conatus_declare_action(conatus_library_of(system), signature, help, CONATUS_TOUCHES_SERIAL,
                                action, user);
}
