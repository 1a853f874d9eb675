#pragma once

#include "embed/session.h"

namespace conatus::engine::cli {

// For a session whose printing and problems are of no interest.
class Mute : public Observer {
 public:
  void printed(std::string_view /*agent*/, std::string_view /*line*/) override {}
  void reported(const syntax::Diagnostic& /*diagnostic*/) override {}
};

}  // namespace conatus::engine::cli
