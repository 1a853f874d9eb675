// One run of the program, under the controller that the viewer uses too.
#pragma once

#include <functional>

#include "tools/dap/debug_console.h"
#include "tools/dap/launch.h"
#include "tools/dap/pending_output.h"
#include "tools/inspect/run_controller.h"

namespace conatus::engine::dap {

class Debuggee final : Monitor, Observer {
 public:
  struct Listeners {
    std::function<void()> report;  // Often, and as soon as the run is held. Not while it goes back.
    std::function<void()> loaded;  // There may be more sources.
  };

  // It does the tasks of `requests` whenever it can.
  Debuggee(Launch launch, inspect::TaskQueue& requests, DebugConsole& console, Listeners listeners);
  ~Debuggee() override { controller_.detach(); }

  // Shows what is wrong with the program. Throws Error if it cannot run.
  void load();
  // It starts paused, and goes on until it is interrupted. Gives the exit status.
  [[nodiscard]] int run();

  // These two call the controller's, and note that a snapshot is about to be restored.
  void step_back(const Agent& agent);
  void run_back();
  [[nodiscard]] bool is_going_back() const { return is_restore_due_ || controller_.is_seeking(); }

  // Shows what has been printed so far. It must be that agent's turn.
  void show_output(Agent& agent) { pending_.show(system(), agent); }

  [[nodiscard]] const Launch& launch() const { return launch_; }
  [[nodiscard]] inspect::RunController& controller() { return controller_; }
  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] System& system() { return session_.system(); }

 private:
  void before_selection(Agent& agent, const Event& event) override;
  void after_selection(Agent& agent, const Plan* plan) override;
  void before_step(Agent& agent, const Intention& intention) override;
  void after_return(const Code* code) override;
  void after_plan(Agent& agent, const Frame& frame, const Term& state) override;
  void before_giving_up(Agent& agent, const Intention& intention) override;
  void between_rounds() override;
  void advance_to(Time time) override { controller_.advance_to(time); }

  // The filter counts only what is shown, so some of that can be shown early.
  void printed(std::string_view agent, std::string_view line) override;
  void wrote(std::string_view agent, std::string_view text) override;
  void reported(const syntax::Diagnostic& diagnostic) override { filter_.reported(diagnostic); }
  void reached(std::uint64_t mark) override { console_->place_latest(pending_.place_of(mark)); }
  void flush() override { console_->flush(); }
  void left(Agent& agent) override;

  [[nodiscard]] inspect::Memento remember();
  void pass_point(Agent& agent, absl::FunctionRef<void()> tell_controller);

  Launch launch_;
  inspect::TaskQueue* requests_;
  DebugConsole* console_;
  Listeners listeners_;
  PendingOutput pending_;
  std::size_t loads_ = 0;
  bool is_restore_due_ = false;
  inspect::RepeatFilter filter_;
  inspect::RunController controller_;
  Session session_;
};

}  // namespace conatus::engine::dap
