// Runs a system only as far as the person at the prompt has asked.
//
// The prompt is called from inside System::run(), so that it can stop between any two formulas.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "tools/command/console.h"
#include "tools/command/project_request.h"
#include "tools/inspect/debugger.h"

namespace conatus::engine::repl {

class Driver final : private Observer, private Monitor {
 public:
  // `prompt` returns once it has called one of the functions that let the run go on.
  Driver(cli::Console& console, SystemOptions options, std::function<void()> prompt);
  ~Driver() override;

  // With no paths, there is one empty agent. Gives whether it loaded.
  [[nodiscard]] bool load(const cli::ProjectRequest& request);
  // Until quit(). Gives the exit status.
  [[nodiscard]] int run(bool catches_interrupts);

  // These let the run go on, and throw Error if it has ended.
  // Until every agent is at rest, with no time passing.
  void settle();
  // With `never`, until nothing more can happen.
  void run_for(Time duration);
  void step(const Agent& agent);
  void quit();

  // As a source file of that name, so that errors and breakpoints can point into it. Gives null,
  // having said why, if it does not load.
  [[nodiscard]] const Program* compile(const std::string& name, const std::string& source);
  // Gives the agent an intention with this body, if it compiles. Time passes in settle() for as
  // long as that lasts.
  [[nodiscard]] bool intend(Agent& agent, const std::string& name, const std::string& body);

  [[nodiscard]] bool is_going_on() const { return is_going_on_; }
  // In the middle of an agent's turn, where only an explicit command should let it go on.
  [[nodiscard]] bool is_stopped() const { return stop_.has_value(); }
  [[nodiscard]] bool has_ended() const { return has_ended_; }
  // Whether Ctrl-C was pressed since the last call.
  [[nodiscard]] static bool take_interrupt();
  // What it has printed and reported since the last round, which would otherwise wait for the next.
  void show_output(Agent& agent);
  void reported(const syntax::Diagnostic& diagnostic) override;

  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] inspect::Debugger& debugger() { return debugger_; }
  // The agent that the prompt talks to, which may have died.
  [[nodiscard]] const std::string& current() const { return current_; }
  void set_current(std::string name);

 private:
  class Stops final : public inspect::Debugger {
   public:
    explicit Stops(Driver& driver) : driver_(&driver) {}
    void between_rounds() override {}
    void advance_to(Time /*time*/) override {}

   private:
    void stopped(const inspect::Stop& stop) override { driver_->pause_at(stop); }

    Driver* driver_;
  };

  // The body that was typed last.
  struct Input {
    std::string agent;
    Term goal;
    bool has_succeeded = false;
  };

  void printed(std::string_view agent, std::string_view line) override;
  void wrote(std::string_view agent, std::string_view text) override;
  void flush() override { console_->flush(); }
  void left(Agent& agent) override { debugger_.forget(agent); }

  void before_selection(Agent& agent, const Event& event) override;
  void after_selection(Agent& agent, const Plan* plan) override;
  void before_step(Agent& agent, const Intention& intention) override;
  void between_rounds() override;
  void advance_to(Time time) override;

  System& system() { return session_.system(); }
  void require_life() const;
  void go_on(Time until);
  void pause();
  void pause_at(const inspect::Stop& stop);
  void come_to_rest();
  void note_success(Agent& agent, const Frame& frame);
  [[nodiscard]] bool is_input_under_way();

  cli::Console* console_;
  std::function<void()> prompt_;
  Stops debugger_;
  Session session_;
  std::string current_;
  std::optional<Input> input_;
  std::optional<inspect::Stop> stop_;
  Time until_;  // The clock may move as far as this.
  int inputs_ = 0;
  bool is_going_on_ = false;
  bool is_stepping_ = false;
  bool is_selecting_input_ = false;
  bool has_ended_ = false;
  bool has_quit_ = false;
  bool has_failed_ = false;
};

}  // namespace conatus::engine::repl
