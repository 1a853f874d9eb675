#include <conatus/conatus_c.h>
#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <deque>
#include <map>
#include <string>
#include <thread>
#include <vector>

namespace {

using testing::HasSubstr;

class InC : public testing::Test {
 protected:
  InC() {
    conatus_on_output(
        system, CONATUS_PRINT,
        [](void* user, int /*kind*/, const char* /*agent*/, const char* text) {
          static_cast<std::string*>(user)->append(text).append(";");
        },
        &output);
    conatus_on_problem(
        system,
        [](void* user, const conatus_problem* problem) {
          *static_cast<std::string*>(user) += std::string(problem->kind) + " " + problem->agent +
                                              " " + problem->file + ":" +
                                              std::to_string(problem->line) + ";";
        },
        &problems);
  }
  ~InC() override { conatus_destroy(system); }

  conatus_agent add(const char* source) {
    EXPECT_EQ(conatus_add_source(system, "a.asl", source), 0);
    EXPECT_EQ(conatus_add_agent(system, "a", "a.asl"), 0) << error();
    return conatus_agent_id(system, "a");
  }
  int change(conatus_agent agent, int kind, conatus_term term) {
    const conatus_change one = {agent, term, kind};
    return conatus_update(system, &one, 1);
  }
  conatus_term structure(const char* name, const std::vector<conatus_term>& arguments) {
    return conatus_make_literal(terms, name, arguments.size(), arguments.data());
  }
  void step() { EXPECT_GE(conatus_step(system, 10, 0), 0) << error(); }
  std::string save() {
    size_t size = 0;
    const void* bytes = conatus_save(system, &size);
    EXPECT_NE(bytes, nullptr) << error();
    return bytes != nullptr ? std::string(static_cast<const char*>(bytes), size) : "";
  }
  void restore(const std::string& saved) {
    EXPECT_EQ(conatus_restore(system, saved.data(), saved.size()), 0) << error();
  }
  [[nodiscard]] std::string error() const { return conatus_error(system); }

  conatus_system* system = conatus_create(CONATUS_GAME_CLOCK, 1, 1);
  conatus_builder* terms = conatus_builder_of(system);
  std::string output;
  std::string problems;
};

TEST_F(InC, TermsGoInAndComeOutWithTheirTypes) {
  const conatus_agent agent = add("");
  const conatus_term sure = structure("sure", {});
  const conatus_term belief = structure(
      "has",
      {structure("door", {}), conatus_make_string(terms, "door"), conatus_make_id(terms, ~0ULL)});
  const conatus_term whole =
      conatus_make_decorated(terms, belief, conatus_make_list(terms, 1, &sure), 1, "inv");
  EXPECT_STREQ(conatus_term_source(whole),
               "inv::~has(door,\"door\",id(4294967295,4294967295))[sure]");
  EXPECT_EQ(change(agent, CONATUS_ADD_BELIEF, whole), 1);
  step();

  conatus_prepared* has = conatus_prepare(system, "inv::~has(Atom, Text, Id)[sure]");
  EXPECT_STREQ(conatus_prepared_variable(has, 2), "Id");
  EXPECT_EQ(conatus_prepared_variable(has, 3), nullptr);
  size_t count = 0;
  const conatus_term* answers =
      conatus_term_items(conatus_ask(system, agent, has, nullptr, 0, 0), &count);
  ASSERT_EQ(count, 1) << error();
  const conatus_term* values = conatus_term_items(answers[0], &count);
  ASSERT_EQ(count, 3);
  EXPECT_EQ(conatus_term_is(values[0], "door", 0), 1);
  EXPECT_EQ(conatus_term_kind(values[1]), CONATUS_STRING);
  uint64_t id = 0;
  EXPECT_EQ(conatus_term_id(values[2], &id), 0);
  EXPECT_EQ(id, ~0ULL);
  EXPECT_STREQ(conatus_term_source(conatus_ask(system, agent, has, &values[1], 1, 0)), "[]");
  conatus_prepared_destroy(has);
}

TEST_F(InC, ABadTermSaysWhy) {
  const conatus_agent agent = add("");
  EXPECT_EQ(change(agent, CONATUS_ADD_GOAL, structure("go", {conatus_make_parsed(terms, "f(")})),
            -1);
  EXPECT_THAT(error(), HasSubstr("cannot read"));
  EXPECT_EQ(change(agent, 99, structure("go", {})), -1);
  EXPECT_EQ(change(agent + 1, CONATUS_ADD_GOAL, structure("go", {})), -1);
  EXPECT_EQ(error(), "there is no agent with the id 2");
  EXPECT_EQ(conatus_call_size(terms), -1);
  EXPECT_THAT(conatus_builder_error(terms), HasSubstr("not the call of an action"));
  EXPECT_EQ(conatus_builder_clear(terms), 0);
  EXPECT_EQ(conatus_builder_error(terms), nullptr);
  EXPECT_EQ(conatus_step_within(system, 10, NAN), -1);
}

TEST_F(InC, AgentsAreListedUpdatedPausedAndRemoved) {
  const conatus_agent agent = add("+at(X, Y) <- .print(X + Y). +!fail <- .fail.");
  conatus_add_agent(system, "b", "a.asl");
  std::array<conatus_agent, 2> ids = {};
  EXPECT_EQ(conatus_agents(system, nullptr, 0), 2);
  EXPECT_EQ(conatus_agents(system, ids.data(), 2), 2);
  EXPECT_STREQ(conatus_agent_name(system, ids[1]), "b");
  conatus_prepared* at = conatus_prepare(system, "at(X, Y)");
  const std::array<double, 4> numbers = {1, 2, 30, 40};
  EXPECT_EQ(conatus_update_each(system, CONATUS_SET_PERCEPT, at, 0, ids.data(), 2, numbers.data()),
            2);
  conatus_prepared_destroy(at);
  size_t waiting = 0;
  EXPECT_EQ(conatus_lag(system, &waiting), 0);
  EXPECT_EQ(waiting, 2);
  conatus_pause_agent(system, "a");
  step();
  conatus_resume_agent(system, "a");
  EXPECT_EQ(conatus_set_percept(system, "b", "at(30, 40)", 0), 0);
  EXPECT_EQ(conatus_remove_percepts(system, "b", "at(_, _)"), 1);
  EXPECT_EQ(conatus_remove_agent(system, "b"), 0);
  EXPECT_EQ(conatus_agent_id(system, "b"), 0);
  conatus_send_term(system, "host", agent, "achieve", structure("fail", {}));
  step();
  EXPECT_EQ(output, "70;3;");
  EXPECT_EQ(problems, "ia_failed a a.asl:1;");
}

TEST_F(InC, ASlowActionEndsIsCancelledAndIsSaved) {
  static conatus_completion* walk;
  conatus_library* library = conatus_library_of(system);
  conatus_declare_slow_action(
      library, "game.walk(-Metres)", "",
      [](void* /*user*/, conatus_call* /*call*/, conatus_completion* done) { walk = done; },
      nullptr);
  conatus_declare_state(
      library, "walk",
      [](void* /*user*/, conatus_archive* archive) {
        if (conatus_archive_is_restoring(archive) != 0) conatus_fail(walk, nullptr);
        return conatus_archive_completion(archive, &walk);
      },
      nullptr);
  add("+!go <- game.walk(M); .print(M). -!go[error_msg(Why)] <- .print(Why).");
  const auto set_out = [&] {
    conatus_add_goal(system, "a", "go");
    step();
  };
  set_out();
  restore(save());
  std::thread([] {
    conatus_builder* own = conatus_builder_create();
    EXPECT_EQ(conatus_succeed(walk, conatus_make_number(own, 12)), 0);
    conatus_builder_destroy(own);
  }).join();
  set_out();
  conatus_fail(walk, conatus_make_string(terms, "blocked"));
  set_out();
  EXPECT_EQ(output, "12;blocked;");

  int cancels = 0;
  const conatus_callback count = [](void* user) { ++*static_cast<int*>(user); };
  conatus_on_cancel(walk, count, &cancels);
  EXPECT_EQ(conatus_drop_goal(system, "a", "go"), 1);
  EXPECT_EQ(conatus_is_cancelled(walk), 1);
  step();
  conatus_succeed(walk, nullptr);
  set_out();
  conatus_on_cancel(walk, count, &cancels);
  conatus_drop_goal(system, "a", "go");
  conatus_succeed(walk, nullptr);  // So the callback is too late.
  step();
  EXPECT_EQ(cancels, 1);
  EXPECT_EQ(output, "12;blocked;");
}

struct Lamp {
  conatus_world* world;
  double delay = 0;
  conatus_completion* switching = nullptr;
};

constexpr conatus_environment lamp_calls = {
    .size = sizeof(conatus_environment),
    .create = [](void* /*user*/, conatus_world* world, conatus_call* call) -> void* {
      auto* lamp = new Lamp{world};
      conatus_call_number(call, 0, &lamp->delay);
      conatus_world_add_percept(world, nullptr, conatus_make_parsed(call, "lamp(off)"));
      return lamp;
    },
    .act =
        [](void* self, conatus_builder* /*terms*/, const char* /*agent*/, conatus_term action,
           conatus_completion* done) {
          auto& lamp = *static_cast<Lamp*>(self);
          if (conatus_term_is(action, "lamp", 1) != 1) return void(conatus_fail(done, action));
          lamp.switching = done;
          conatus_world_wake_after(lamp.world, lamp.delay, action);
        },
    .woken =
        [](void* self, conatus_builder* terms, conatus_term token) {
          auto& lamp = *static_cast<Lamp*>(self);
          conatus_world_remove_percepts(lamp.world, nullptr, conatus_make_parsed(terms, "lamp(_)"));
          conatus_world_add_percept(lamp.world, nullptr, token);
          conatus_world_metric(lamp.world, "lit_at", conatus_world_now(lamp.world));
          conatus_succeed(std::exchange(lamp.switching, nullptr), nullptr);
        },
    .archive =
        [](void* self, conatus_archive* archive) {
          return conatus_archive_completion(archive, &static_cast<Lamp*>(self)->switching);
        },
    .destroy =
        [](void* self) {
          conatus_fail(static_cast<Lamp*>(self)->switching, nullptr);
          delete static_cast<Lamp*>(self);
        }};

TEST_F(InC, AnEnvironmentHasPerceptsTimersMetricsAndState) {
  conatus_declare_environment(conatus_library_of(system), "room(+Delay)", "", &lamp_calls, nullptr);
  EXPECT_EQ(conatus_set_environment(system, "room(slow)"), -1);
  EXPECT_THAT(error(), HasSubstr("needs a number for Delay"));
  ASSERT_EQ(conatus_set_environment(system, "room(30)"), 0) << error();
  add(R"(!go. +!go <- lamp(on); sing. -!go[env_failure_reason(Why)] <- .print(Why).
         +lamp(State) <- .print(State).)");
  step();
  restore(save());
  for (int frame = 0; frame < 4; ++frame) step();
  EXPECT_EQ(output, "off;on;sing;");
  std::map<std::string, double> metrics;
  conatus_metrics(
      system,
      [](void* user, const char* name, double value) {
        (*static_cast<std::map<std::string, double>*>(user))[name] = value;
      },
      &metrics);
  EXPECT_THAT(metrics, testing::ElementsAre(testing::Pair("lit_at", 40)));
}

TEST_F(InC, AHandleIsHeldComparedAndReleased) {
  int releases = 0;
  conatus_add_action(
      system, "game.use(+Thing)", "",
      [](void* user, conatus_call* call) {
        conatus_call_metric(call, "uses", 1, CONATUS_SUM);
        conatus_call_record(call, conatus_make_parsed(call, "use(hand(left))"));
        return static_cast<int>(conatus_term_handle(conatus_call_argument(call, 0)) == user);
      },
      &releases);
  conatus_on_row(
      system,
      [](void* user, const char* agent, conatus_term row) {
        *static_cast<std::string*>(user) += std::string(agent) + conatus_term_source(row);
      },
      &output);
  const conatus_agent agent = add("+!use(A, A) <- game.use(A); .print(same).");
  const conatus_callback release = [](void* count) { ++*static_cast<int*>(count); };
  change(agent, CONATUS_ADD_GOAL,
         structure("use", {conatus_make_handle(terms, &releases, release),
                           conatus_make_handle(terms, &releases, release)}));
  step();
  EXPECT_EQ(output, "ause(hand(left))same;");
  EXPECT_EQ(releases, 2);
}

TEST_F(InC, AFileComesFromTheHost) {
  conatus_set_file_reader(
      system,
      [](void* /*user*/, const char* path, const void** bytes, size_t* size) {
        constexpr std::string_view source = "!go. +!go <- .print(packed).";
        *bytes = source.data();
        *size = source.size();
        return static_cast<int>(std::string_view(path) == "pack/a.asl");
      },
      nullptr);
  EXPECT_EQ(conatus_add_agent(system, "a", "pack/a"), 0) << error();
  step();
  EXPECT_EQ(output, "packed;");
}

// The published bar, unchanged. The host walks everybody at its own pace, and moves a machine.
TEST_F(InC, TheSocialLibrariesWorkWhenTheHostOwnsMovementAndObjects) {
  using Routes = std::map<std::string, std::deque<conatus_point>>;
  Routes routes;
  conatus_scene_set_mover(
      system,
      [](void* user, const char* actor, const conatus_point* route, size_t count) {
        (*static_cast<Routes*>(user))[actor].assign(route, route + count);
      },
      &routes);
  conatus_set_parameter(system, "waiters", "3");
  conatus_set_parameter_term(system, "customers", conatus_make_number(terms, 8));
  ASSERT_EQ(conatus_load_project(system, EXAMPLES "/bar"), 0) << error();
  ASSERT_EQ(conatus_scene_move_object(system, "grill", 12, 2), 0) << error();
  ASSERT_EQ(conatus_scene_add_object(system, "fern", "plant", 3, 3), 0) << error();
  EXPECT_EQ(conatus_scene_remove_object(system, "nothing"), -1);

  double furthest = 0;
  int progress = CONATUS_ON_TIME;
  for (int frame = 0; frame < 6000 && progress != CONATUS_STOPPED; ++frame) {
    if (frame == 200) {
      const Routes saved = routes;  // A real game would put them in the snapshot.
      restore(save());
      routes = saved;
    }
    for (auto& [actor, route] : routes) {
      conatus_point at = {};
      if (route.empty() || conatus_scene_position(system, actor.c_str(), &at) < 0) continue;
      const conatus_point to = route.front();
      const double share = std::min(1.0, 0.2 / std::hypot(to.x - at.x, to.y - at.y));
      conatus_scene_move(system, actor.c_str(), std::lerp(at.x, to.x, share),
                         std::lerp(at.y, to.y, share));
      furthest = std::max(furthest, at.x);
      if (share == 1) route.pop_front();
      if (route.empty()) conatus_scene_end_walk(system, actor.c_str(), 1);
    }
    progress = conatus_step(system, 100, 2000);
  }
  EXPECT_GT(furthest, 11);
  EXPECT_EQ(problems, "");
  EXPECT_EQ(conatus_query(system, "manager", "world::served(8)", 1, nullptr, nullptr), 1) << output;
}

}  // namespace
