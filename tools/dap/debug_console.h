// The editor's debug console, which gets what a terminal would, each with its place.
#pragma once

#include <optional>
#include <string>

#include "runtime/system/observer.h"
#include "tools/dap/captured_stream.h"
#include "tools/dap/sources.h"

namespace conatus::engine::dap {

class DebugConsole final : public Observer {
 public:
  DebugConsole(Client& client, Sources& sources) : client_(&client), sources_(&sources) {}

  // From now on it also gets what anything else writes to stdout or stderr.
  void capture_streams();

  void printed(std::string_view agent, std::string_view line) override;
  void wrote(std::string_view agent, std::string_view text) override;
  void reported(const syntax::Diagnostic& diagnostic) override;
  void flush() override;

  // The place of a printed line comes after it, unless it has been closed by then.
  void close_latest();
  void place_latest(const syntax::Span& span);
  // The debugger's own words. It adds the line's end.
  void say(const std::string& line, const syntax::Span& span = {});
  // Also a plugin's unfinished line.
  void flush_all();

 private:
  struct Piece {
    std::string_view category;
    std::string text;
    Json place;
  };

  void add(std::string_view category, std::string text, const syntax::Span& span = {});
  void send_captured(bool wants_whole_lines);
  void send(Piece piece);

  Client* client_;
  Sources* sources_;
  std::optional<CapturedStream> output_;
  std::optional<CapturedStream> errors_;
  Piece latest_;  // Its place may be still to come.
  Piece batch_;   // Earlier pieces from one place, which make one event.
};

}  // namespace conatus::engine::dap
