// Environments in C.
#include <cstring>

#include "conatus/dynamic.h"
#include "runtime/interface/library_c.h"

// NOLINTNEXTLINE(readability-identifier-naming): C fixes the name.
struct conatus_world {
  conatus::World* world;
  std::string error;  // The last one.
};

namespace conatus::c {
namespace {

class CEnvironment final : public Environment {
 public:
  CEnvironment(const conatus_environment& calls, void* user, detail::Invocation& invocation)
      : calls_(calls),
        world_{&invocation.world()},
        translator_(Translator::of(invocation.builder()).fresh()) {
    try {
      call_back(invocation.builder(), &invocation,
                [&](conatus_call* call) { self_ = calls_.create(user, &world_, call); });
    } catch (...) {
      destroy();
      throw;
    }
    if (self_ == nullptr) throw Error(world_.error.empty() ? "it could not start" : world_.error);
  }
  ~CEnvironment() override { destroy(); }

  void act(const std::string& agent, const Value& action, Completion done) override {
    tell(calls_.act, [&](conatus_call* terms) {
      const conatus_term term = terms->hand(terms->builder->term(action));
      calls_.act(self_, terms, agent.c_str(), term, new conatus_completion{done});
    });
  }
  void woken(const Value& token) override {
    tell(calls_.woken, [&](conatus_call* terms) {
      calls_.woken(self_, terms, terms->hand(terms->builder->term(token)));
    });
  }
  void joined(const std::string& agent) override {
    tell(calls_.joined, [&](conatus_call* terms) { calls_.joined(self_, terms, agent.c_str()); });
  }
  void left(const std::string& agent) override {
    tell(calls_.left, [&](conatus_call* terms) { calls_.left(self_, terms, agent.c_str()); });
  }
  void settled() override {
    tell(calls_.settled, [&](conatus_call* terms) { calls_.settled(self_, terms); });
  }
  void stopped() override {
    tell(calls_.stopped, [&](conatus_call* terms) { calls_.stopped(self_, terms); });
  }
  void archive(Archive& state) override {
    calls_.archive != nullptr ? archive_with(calls_.archive, self_, state)
                              : Environment::archive(state);
  }

 private:
  void tell(auto* callback, const auto& work) {
    if (callback == nullptr) return;
    Translator translator = translator_.fresh();
    call_back(translator, nullptr, work);
  }
  void destroy() {
    if (self_ != nullptr && calls_.destroy != nullptr) calls_.destroy(self_);
  }

  conatus_environment calls_;
  conatus_world world_;
  Translator translator_;
  void* self_ = nullptr;
};

template <typename Result = int, typename Work>
Result with_world(conatus_world* world, const Work& work) noexcept {
  if (world == nullptr) return failure<Result>();
  return attempt<Result>(world->error, [&] { return work(*world->world); });
}

}  // namespace

extern "C" {

CONATUS_API int conatus_declare_environment(conatus_library* library, const char* signature,
                                            const char* help, const conatus_environment* calls,
                                            void* user) {
  if (library == nullptr) return -1;
  return attempt(library->error, [&] {
    conatus_environment own = {};
    std::memcpy(&own, calls, std::min(required(calls)->size, sizeof own));
    if (own.create == nullptr || own.act == nullptr)
      throw Error("an environment needs its `size`, `create` and `act`");
    library->library->add({.signature = required(signature),
                           .help = required(help),
                           .inputs = SIZE_MAX,
                           .environment = [own, user](detail::Invocation& invocation) {
                             return std::make_unique<CEnvironment>(own, user, invocation);
                           }});
  });
}

CONATUS_API const char* conatus_world_error(const conatus_world* world) {
  return world != nullptr ? world->error.c_str() : "the world is null";
}

CONATUS_API int conatus_world_add_percept(conatus_world* world, const char* agent,
                                          conatus_term percept) {
  return with_world(world, [&](World& own) {
    agent != nullptr ? own.add_percept(std::string(agent), value_of(percept))
                     : own.add_percept(value_of(percept));
  });
}

CONATUS_API int conatus_world_remove_percepts(conatus_world* world, const char* agent,
                                              conatus_term pattern) {
  return with_world(world, [&](World& own) {
    agent != nullptr ? own.remove_percept(std::string(agent), value_of(pattern))
                     : own.remove_percept(value_of(pattern));
  });
}

CONATUS_API int conatus_world_wake_after(conatus_world* world, double milliseconds,
                                         conatus_term token) {
  return with_world(world, [&](World& own) { own.wake_after(milliseconds, value_of(token)); });
}

CONATUS_API int conatus_world_wake_on_cancel(conatus_world* world, const conatus_completion* done,
                                             conatus_term token) {
  return with_world(
      world, [&](World& own) { own.wake_on_cancel(required(done)->completion, value_of(token)); });
}

CONATUS_API int conatus_world_keep_alive(conatus_world* world, int is_alive) {
  return with_world(world, [&](World& own) { own.keep_alive(is_alive != 0); });
}

CONATUS_API double conatus_world_now(conatus_world* world) {
  return with_world<double>(world, [](World& own) { return own.now(); });
}

CONATUS_API double conatus_world_random(conatus_world* world) {
  return with_world<double>(world, [](World& own) { return own.random(); });
}

CONATUS_API conatus_term conatus_world_parameter(conatus_world* world, conatus_builder* terms,
                                                 const char* name) {
  return with_builder<conatus_term>(terms, [&](Builder& own) {
    return own.term(required(world)->world->parameter(required(name)));
  });
}

CONATUS_API int conatus_world_metric(conatus_world* world, const char* name, double value) {
  return with_world(world, [&](World& own) { own.metric(required(name), value); });
}

CONATUS_API int conatus_world_trace(conatus_world* world, conatus_term event) {
  return with_world(world, [&](World& own) { own.trace(value_of(event)); });
}

CONATUS_API int conatus_world_print(conatus_world* world, const char* line) {
  return with_world(world, [&](World& own) { own.print(required(line)); });
}

CONATUS_API int conatus_world_stop(conatus_world* world, int exit_status) {
  return with_world(world, [&](World& own) { own.stop(exit_status); });
}

}  // extern "C"

}  // namespace conatus::c
