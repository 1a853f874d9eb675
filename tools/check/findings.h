// The kinds of finding, and their collection.
#pragma once

#include <array>
#include <boost/icl/interval_set.hpp>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "tools/check/analysis.h"

namespace conatus::engine::check {

enum class Check : std::uint8_t {
  load,
  needs_java,
  unknown_goal,
  unknown_belief,
  unknown_action,
  unknown_agent,
  unknown_performative,
  unhandled_message,
  wrong_arity,
  wrong_argument,
  blocking_action,
  singleton_variable,
  unbound_variable,
  hidden_plan,
  unused_plan,
  unused_belief,
  left_recursion,
  wrong_replacement,
  bad_comment,
};

// Users write these in comments and read them from JSON, so none may change.
inline constexpr auto finding_names = std::to_array<std::string_view>(
    {"load", "needs-java", "unknown-goal", "unknown-belief", "unknown-action", "unknown-agent",
     "unknown-performative", "unhandled-message", "wrong-arity", "wrong-argument",
     "blocking-action", "singleton-variable", "unbound-variable", "hidden-plan", "unused-plan",
     "unused-belief", "left-recursion", "wrong-replacement", "bad-comment"});

[[nodiscard]] inline std::string_view name_of(Check check) {
  return finding_names.at(static_cast<std::size_t>(check));
}

// The same for every spelling of a file's path.
[[nodiscard]] std::string identity_of(const std::filesystem::path& path);

// A file may serve several agents and projects, and each looks at it afresh.
class Findings {
 public:
  // Keeps one of a kind for each place. Users cannot change built-in libraries, so those get none.
  void add(Check check, syntax::Diagnostic diagnostic);
  // What is unused by one agent is no mistake if another uses it.
  void excuse(Check check, syntax::Span span);
  // For whatever starts in `span`.
  void silence(Check check, syntax::Span span);
  [[nodiscard]] std::vector<Finding> take();

 private:
  using Place = std::tuple<std::string_view, std::uint32_t, Check>;

  Place place_of(Check check, syntax::Span span);
  [[nodiscard]] bool is_shown(const Place& place) const;

  std::map<const syntax::SourceFile*, std::string> identities_;
  // The string tells apart the load errors of one place.
  std::map<std::pair<Place, std::string>, syntax::Diagnostic> found_;
  std::set<Place> excused_;
  std::map<std::pair<std::string_view, Check>, boost::icl::interval_set<std::uint32_t>> silenced_;
};

}  // namespace conatus::engine::check
