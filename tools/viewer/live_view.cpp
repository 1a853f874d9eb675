#include "tools/viewer/live_view.h"

#include <absl/cleanup/cleanup.h>

#include <array>
#include <nlohmann/json.hpp>

#include "tools/viewer/controls.h"
#include "tools/viewer/mind_commands.h"
#include "tools/viewer/mind_json.h"
#include "tools/viewer/page_link.h"

namespace conatus::engine::viewer {
namespace {

class Live final : public LiveView, tracing::Tracer {
 public:
  Live(const ViewRequest& request, std::unique_ptr<inspect::RepeatFilter> filter,
       SystemOptions& options)
      : Tracer(*filter),
        filter_(std::move(filter)),
        port_(request.port),
        is_in_host_(request.is_in_host),
        encoding_(options.encoding),
        seed_(options.seed),
        // A host may start a trace later.
        next_wants_messages_(std::exchange(options.reports_messages, true) || is_in_host_),
        controller_(
            queue_, *filter_, options.speed > 0 ? options.speed : 1, request.starts_paused,
            [this] { report(); }, [this] { return remember(); }),
        minds_(controller_) {
    options.speed = 0;
    options.monitor = &controller_;
    if (is_in_host_) controller_.follow_host();
  }
  ~Live() override { close(); }

  Observer& observer() override { return *this; }

  Recorder& recorder(Recorder& next, TakeBack take_back) override {
    filter_->set_next_recorder(next, std::move(take_back));
    return *filter_;
  }

  void attach(Session& session) override {
    set_session(session);
    controller_.attach(session);
    meet_agents();
  }

  std::string listen() override {
    feed_.set_header(header(seed_));
    link_ = link_pages(port_, encoding_, feed_, queue_, [this](const nlohmann::json& command) {
      return tracing::text_of(obey(command));
    });
    return link_->address();
  }

  void run(Observer& terminal) override {
    const absl::Cleanup end = [&] { close(); };
    controller_.run_and_serve([&] {
      if (link_->address().empty()) return;
      terminal.reported({.severity = syntax::Severity::note,
                         .message = "the run has ended; its page stays until Ctrl-C"});
    });
  }

  void request_reload(std::function<void()> reload) override {
    queue_.post([this, reload = std::move(reload)] {
      controller_.request_reload([this, reload] {
        reload();
        for (Agent& agent : controller_.session().system().population().agents())
          controls_.notice(agent, controller_.session());
      });
    });
  }

  void before_restore() override {
    controller_.end_step();
    controller_.suspend();
    is_restoring_ = true;
  }

  void after_restore() override {
    is_restoring_ = false;
    controller_.resume_from({});
    if (!std::exchange(has_lost_run_, false)) return;
    minds_ = MindCommands(controller_);
    controls_ = {};
    ++jumps_;
    meet_agents();
  }

 private:
  // Those that were there before it, which the next observer knows already.
  void meet_agents() {
    filter_->set_mode(inspect::RepeatFilter::Mode::drop_all);
    for (Agent& agent : controller_.session().system().population().agents()) joined(agent);
    filter_->set_mode(inspect::RepeatFilter::Mode::count);
  }

  // A restore has got as far as replacing the run, so pages have to start afresh.
  void lose_run() {
    if (!std::exchange(has_lost_run_, true)) feed_.rewind({});
  }

  [[nodiscard]] bool wants_every_problem() const override {
    return is_in_host_ && filter_->next().wants_every_problem();
  }

  // The page asks for messages when it shows them.
  [[nodiscard]] bool wants(std::string_view kind) const override {
    return kind != "message" && kind != "goal" && !controller_.is_rewinding();
  }

  void record(tracing::Record record) override {
    // A page that comes late has not seen the earlier agents of the same name.
    if (record["kind"] == "joined") {
      const Roster::Entry& entry = *minds_.roster().latest_named(record.value("agent", ""));
      record.update(tracing::Record{{"id", entry.id}, {"ordinal", entry.ordinal}});
    }
    feed_.add(record);
  }

  void delivered(const Message& message) override {
    minds_.delivered(message);
    if (next_wants_messages_) Tracer::delivered(message);
  }

  void joined(Agent& agent) override {
    if (controller_.is_rewinding()) return;
    if (is_restoring_) {
      lose_run();
      return next().joined(agent);
    }
    controls_.notice(agent, controller_.session());
    minds_.joined(agent);
    Tracer::joined(agent);
  }

  void left(Agent& agent) override {
    if (controller_.is_rewinding()) return;
    if (is_restoring_) {
      lose_run();
      return next().left(agent);
    }
    minds_.left(agent);
    Tracer::left(agent);
  }

  tracing::Record obey(const nlohmann::json& command) {
    const auto name = command.at("command").get<std::string>();
    if (name == "play") {
      controller_.play();
    } else if (name == "pause") {
      controller_.pause();
    } else if (name == "step") {
      controller_.step_instant();
    } else if (name == "speed") {
      controller_.set_speed(command.at("speed").get<double>());
    } else if (name == "set") {
      set(command.at("name").get<std::string>(), command.at("value").get<std::string>());
    } else if (name == "go_to") {
      // So that a time that the page was told means the same instant again.
      const Time time = absl::Seconds(command.at("t").get<double>()) + absl::Nanoseconds(0.5);
      controller_.go_to(absl::Floor(time, absl::Nanoseconds(1)));
    } else {
      return minds_.answer(name, command);
    }
    return tracing::Record::object();
  }

  void set(const std::string& name, const std::string& text) {
    controller_.check_can_go_on();
    const auto change = [this, name, value = controls_.read(name, text, controller_.session())] {
      Controls::set(name, value, controller_.session(), controller_.agent_access());
    };
    controller_.note_change(change);
    change();
    controller_.wake();
  }

  inspect::Memento remember() {
    RunSummary summary = feed_.summary();
    const std::size_t bytes = summary.bytes();
    return {[this, summary = std::move(summary), minds = minds_.remember()] {
              feed_.rewind(summary);
              minds.recall();
              ++jumps_;
            },
            bytes};
  }

  [[nodiscard]] tracing::Record describe_past() const {
    if (!controller_.obstacle().empty()) return {{"obstacle", controller_.obstacle()}};
    const inspect::Checkpoints& checkpoints = controller_.checkpoints();
    const Time now = controller_.now();
    return {{"from", to_seconds(checkpoints.size() > 0 ? checkpoints.first().position.time : now)},
            {"until", to_seconds(controller_.is_in_past() ? controller_.time_of_present() : now)},
            {"isShown", controller_.is_in_past()},
            {"canStepBack", controller_.can_step_back()},
            {"snapshots", checkpoints.size()},
            {"bytes", controller_.bytes_kept()}};
  }

  void report() {
    flush();
    constexpr std::array states = {"running", "paused", "ended"};
    const bool has_speed = !is_in_host_ && controller_.session().system().clock().is_simulated();
    tracing::Record status = {
        {"kind", "status"},
        {"t", to_seconds(controller_.now())},
        {"state", states.at(static_cast<std::size_t>(controller_.state()))},
        {"speed", has_speed ? tracing::Record(controller_.speed()) : tracing::Record()},
        {"controls", controls_.describe(controller_.session())},
        {"past", describe_past()},
        {"messages", minds_.messages_delivered()},
        {"jumps", jumps_},
        {"reloads", controller_.reloads()}};
    if (const std::optional<inspect::Stop>& stop = controller_.current_stop()) {
      status["stop"] = json_of(stop->place);
      status["stop"].update(
          tracing::Record{{"agent", stop->agent->name().text()},
                          {"id", stop->agent->number},
                          {"label", minds_.roster().find(stop->agent->number)->label()},
                          {"reason", stop->reason},
                          {"intention", stop->intention},
                          {"number", controller_.stop_count()}});
    }
    feed_.publish(status);
  }

  void close() {
    queue_.close();
    feed_.close();
    link_.reset();
    controller_.detach();
  }

  std::unique_ptr<inspect::RepeatFilter> filter_;
  int port_;
  bool is_in_host_;
  syntax::Encoding encoding_;
  std::uint64_t seed_;
  bool next_wants_messages_;
  bool is_restoring_ = false;
  bool has_lost_run_ = false;
  std::uint64_t jumps_ = 0;
  Feed feed_;
  inspect::TaskQueue queue_;
  inspect::RunController controller_;
  MindCommands minds_;
  Controls controls_;
  std::unique_ptr<PageLink> link_;
};

}  // namespace

std::unique_ptr<LiveView> make_live_view(const ViewRequest& request, Observer& next,
                                         SystemOptions& options) {
  return std::make_unique<Live>(request, std::make_unique<inspect::RepeatFilter>(next), options);
}

}  // namespace conatus::engine::viewer
