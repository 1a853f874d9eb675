#include "stdlib/outside/peer.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <thread>

#include "stdlib/outside/channel.h"
#include "stdlib/outside/json_terms.h"

namespace conatus::outside {
namespace {

constexpr int protocol_version = 1;
constexpr std::uint64_t seeds = std::uint64_t{1} << 31U;

Error bad_line(std::uint64_t number, std::string_view line, std::string_view reason) {
  constexpr std::size_t most_shown = 100;
  if (reason.starts_with("[json.")) reason.remove_prefix(reason.find("] ") + 2);
  const std::string shown =
      Json(line.substr(0, most_shown)).dump(-1, ' ', false, Json::error_handler_t::replace);
  return Error{fmt::format("cannot use its line {}, {}{}: {}", number, shown,
                           line.size() > most_shown ? "..." : "",
                           reason.substr(0, 3 * most_shown))};
}

class Peer final : public Environment {
 public:
  Peer(World& world, std::string name, std::unique_ptr<Link> link)
      : world_(&world), name_(std::move(name)), link_(std::move(link)) {}

  ~Peer() override {
    is_over_ = true;
    try {
      link_->write(R"({"type":"stop"})", std::chrono::steady_clock::now());
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it has gone already.
    }
    if (reader_.joinable()) {
      link_->stop_reading();
      reader_.join();
    }
    try {
      // One that has gone wrong may never end, and its fault has been reported.
      link_->finish(is_sound_ ? link_->patience().limit : std::chrono::seconds(1));
    } catch (const std::exception& error) {
      if (is_sound_) world_->abort(error.what());
    }
  }

  void start(bool is_free_running) {
    seed_ = static_cast<std::uint64_t>(world_->random() * seeds);
    Json parameters = Json::object();
    for (const auto& [name, value] : world_->parameters()) {
      const bool is_truth = value.is("true", 0) || value.is("false", 0);
      parameters[name] = is_truth ? Json(value.is("true", 0)) : to_json(value);
    }
    exchange({{"type", "start"},
              {"parameters", parameters},
              {"protocol", protocol_version},
              {"mode", is_free_running ? "free_running" : "lock_step"},
              {"seed", seed_}});
    if (!is_ready_) throw Error("it did not answer start with ready");
    is_sound_ = true;
    if (!is_free_running) return;
    world_->keep_alive(true);
    reader_ = std::thread([this] { listen(); });
  }

  void act(const std::string& agent, const Value& action, Completion done) override {
    Json message = {{"type", "act"},
                    {"id", last_action_ + 1},
                    {"agent", agent},
                    {"action", outside::to_json(action)}};
    if (message.dump().size() > longest_line) throw Error("the action is too large to send");
    const std::uint64_t id = ++last_action_;
    world_->wake_on_cancel(done, literal("cancel", id));
    actions_.emplace(id, std::move(done));
    tell(std::move(message));
  }
  void woken(const Value& token) override {
    if (token.is("cancel", 1)) return cancel(static_cast<std::uint64_t>(token[0].number()));
    if (!token.is("alarm", 1)) return end_action(token);
    tell({{"type", "alarm"}, {"tag", Json::parse(token[0].text())}});
  }
  void joined(const std::string& agent) override { tell({{"type", "joined"}, {"agent", agent}}); }
  void left(const std::string& agent) override { tell({{"type", "left"}, {"agent", agent}}); }
  void settled() override {
    if (!reader_.joinable()) tell({{"type", "settled"}});
  }

  void archive(Archive& state) override {
    if (reader_.joinable())
      throw Error(name_ + " is free-running, and only a peer in lock-step can be saved");
    if (!can_save_) throw Error(name_ + R"( did not say "saves": true in its ready message)");
    if (is_over_) throw Error(name_ + " has ended");
    state.version(1);
    state(actions_, last_action_);
    const std::string text = state.pass(state.is_restoring() ? "" : ask_for_state());
    const std::uint64_t old_seed = state.pass(seed_);
    state.random_state(seed_);
    if (!state.is_restoring()) return;
    Json message = {{"type", "restore"}, {"state", text}};
    if (seed_ != old_seed) message["seed"] = seed_ % seeds;
    ask(std::move(message),
        [](const Json& /*answer*/) { throw Error("only done may answer restore"); });
  }

 private:
  // Takes a message in place of obey().
  using Hearer = std::function<void(const Json& message)>;

  struct Line {
    std::uint64_t number;
    std::string text;
    Json message;
  };

  // A broken peer ends the run.
  void guard(const std::function<void()>& work) {
    if (is_over_) return;
    try {
      work();
    } catch (const std::exception& error) {
      is_over_ = true;
      if (world_->is_interrupted()) return;
      is_sound_ = false;
      world_->abort(error.what());
    }
  }

  // The same, for an exchange that is no part of the run. The caller hears of a fault too.
  void ask(Json message, const Hearer& hear) {
    try {
      exchange(std::move(message), hear);
    } catch (const std::exception& error) {
      guard([&] { throw Error(error.what()); });
      throw Error(fmt::format("{}: {}", name_, error.what()));
    }
  }

  std::string ask_for_state() {
    std::optional<std::string> text;
    ask({{"type", "save"}}, [&](const Json& answer) {
      if (answer["type"] != "state" || text) throw Error("only one state and done may answer save");
      if (!answer.contains("state") || !answer["state"].is_string())
        throw Error("its state must be a string");
      text = answer["state"].get<std::string>();
    });
    if (!text) throw Error(name_ + " answered save with no state");
    return *text;
  }

  void cancel(std::uint64_t id) {
    if (actions_.erase(id) > 0) tell({{"type", "cancel"}, {"id", id}});
  }

  void tell(Json message) {
    guard([&] { reader_.joinable() ? send(std::move(message)) : exchange(std::move(message)); });
  }

  void send(Json message) {
    message["time"] = outside::to_json(world_->now());
    link_->write(message.dump(-1, ' ', false, Json::error_handler_t::replace),
                 link_->patience().deadline());
  }

  // In lock-step, nothing goes on until the peer is done with each message.
  void exchange(Json message, const Hearer& hear = {}) {
    const std::string type = message["type"];
    send(std::move(message));
    const Deadline deadline = link_->patience().deadline();
    while (const std::optional<Line> line = receive(deadline)) {
      if (line->message["type"] == "done") return;
      obey(*line, hear);
      if (is_over_) return;
    }
    throw Error(fmt::format("it was not done with a message of type {} after {} ms", type,
                            link_->patience().limit.count()));
  }

  std::optional<Line> receive(Deadline deadline) {
    while (std::optional<std::string> text = link_->read(deadline)) {
      ++last_line_;
      if (text->find_first_not_of(" \t\r") == std::string::npos) continue;
      try {
        Json message = parse_line(*text);
        if (!message.contains("type") || !message["type"].is_string())
          throw Error("it needs a type");
        return Line{last_line_, std::move(*text), std::move(message)};
      } catch (const std::exception& error) {
        throw bad_line(last_line_, *text, error.what());
      }
    }
    return std::nullopt;
  }

  // The reader's thread. A peer that is quiet is pinged, and one that stays quiet has stalled.
  void listen() {
    constexpr int most_waiting = 1000;
    const std::chrono::milliseconds limit = link_->patience().limit;
    try {
      for (bool has_pinged = false; !is_over_ && !world_->is_interrupted();) {
        if (lines_waiting_ > most_waiting) {  // The socket then holds the peer back.
          std::this_thread::sleep_for(std::chrono::milliseconds(1));
          continue;
        }
        std::optional<Line> line =
            receive(std::chrono::steady_clock::now() + (has_pinged ? limit : limit / 2));
        if (is_over_) return;
        if (!line && has_pinged)
          throw Error(fmt::format("it did not answer a ping within {} ms", limit.count()));
        has_pinged = !line;
        if (!line) {
          link_->write(R"({"type":"ping"})", link_->patience().deadline());
        } else if (line->message["type"] != "done") {
          ++lines_waiting_;
          world_->post([this, taken = std::move(*line)] {
            --lines_waiting_;
            guard([&] { obey(taken); });
          });
        }
      }
    } catch (const std::exception& error) {
      world_->post(
          [this, reason = std::string(error.what())] { guard([&] { throw Error(reason); }); });
    }
  }

  void obey(const Line& line, const Hearer& hear = {}) {
    try {
      hear ? hear(line.message) : obey(line.message["type"].get<std::string>(), line.message);
    } catch (const std::exception& error) {
      throw bad_line(line.number, line.text, error.what());
    }
  }

  void obey(const std::string& type, const Json& message) {
    if (type == "ready") {
      if (message.at("protocol") != protocol_version)
        throw Error(fmt::format("this conatus speaks protocol {}", protocol_version));
      is_ready_ = true;
      can_save_ = message.contains("saves") && message["saves"] == true;
    } else if (!is_ready_) {
      throw Error("its first message must be ready");
    } else if (type == "add_percept" || type == "remove_percept") {
      change_percept(type == "add_percept", message);
    } else if (type == "succeed" || type == "fail") {
      finish(type == "succeed", message);
    } else if (type == "alarm") {
      world_->wake_after(message.at("after").get<double>(),
                         literal("alarm", message.value("tag", Json()).dump()));
    } else if (type == "metric") {
      world_->metric(message.at("name").get<std::string>(), message.at("value").get<double>());
    } else if (type == "trace") {
      world_->trace(outside::from_json(message.at("event")));
    } else if (type == "print") {
      world_->print(message.at("text").get<std::string>());
    } else if (type == "stop") {
      // Any status out of range stays so.
      world_->stop(static_cast<int>(std::clamp(message.value("status", 0.0), -1.0, 256.0)));
      is_over_ = true;
    } else {
      throw Error("there is no message of that type");
    }
  }

  void change_percept(bool adds, const Json& message) {
    const Json& given = message.at("percept");
    // The protocol defines a string in this one field as source text.
    const Value percept =
        given.is_string() ? Value::code(given.get<std::string>()) : outside::from_json(given);
    if (!message.contains("agent"))
      return adds ? world_->add_percept(percept) : world_->remove_percept(percept);
    const auto agent = message["agent"].get<std::string>();
    adds ? world_->add_percept(agent, percept) : world_->remove_percept(agent, percept);
  }

  void finish(bool succeeds, const Json& message) {
    const Json& given = message.at("id");
    if (!given.is_number_unsigned() || given == 0 || given > last_action_)
      throw Error("there is no action with that id");
    const char* key = succeeds ? "result" : "reason";
    std::vector<Value> parts = {given.get<std::uint64_t>()};
    if (message.contains(key)) parts.push_back(outside::from_json(message[key]));
    const Value ending = Value::structure(succeeds ? "succeed" : "fail", std::move(parts));
    message.contains("after") ? world_->wake_after(message["after"].get<double>(), ending)
                              : end_action(ending);
  }

  // It is succeed(Id) or fail(Id), with any outcome as a second argument.
  void end_action(const Value& ending) {
    const auto entry = actions_.extract(static_cast<std::uint64_t>(ending[0].number()));
    if (!entry) return;  // It was cancelled meanwhile.
    const bool has_outcome = ending.size() > 1;
    if (ending.text() == "fail")
      return entry.mapped().fail(has_outcome ? ending[1] : "the environment gave no reason");
    has_outcome ? entry.mapped().succeed(ending[1]) : entry.mapped().succeed();
  }

  World* world_;
  std::string name_;
  std::unique_ptr<Link> link_;
  std::map<std::uint64_t, Completion> actions_;
  std::uint64_t last_action_ = 0;
  std::uint64_t last_line_ = 0;
  std::uint64_t seed_ = 0;
  bool is_ready_ = false;
  bool can_save_ = false;
  bool is_sound_ = false;  // It has started, and has not gone wrong.
  std::atomic<bool> is_over_ = false;
  std::atomic<int> lines_waiting_ = 0;
  std::thread reader_;  // Only when free-running.
};

}  // namespace

std::unique_ptr<Environment> make_peer(World& world, std::string name, std::unique_ptr<Link> link,
                                       bool is_free_running) {
  auto peer = std::make_unique<Peer>(world, std::move(name), std::move(link));
  try {
    peer->start(is_free_running);
  } catch (const std::exception& error) {
    throw Error(std::string("the environment failed: ") + error.what());
  }
  return peer;
}

}  // namespace conatus::outside
