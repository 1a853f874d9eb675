#include "runtime/interface/artifact_host.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <ranges>

#include "runtime/agent/events.h"
#include "runtime/interface/native_host.h"
#include "runtime/interface/value_call.h"
#include "runtime/term/list.h"

namespace conatus::engine {
namespace {

// No source can spell it, so no environment's token is taken for one.
constexpr const char* workspace_timer = "#workspace timer";

// Nowhere unless the agent believes it with `id`, and with so many annotations if that is given.
Position place_of_property(const Sequence& beliefs, const Term& literal, const Term& id,
                           std::optional<std::size_t> annotations) {
  const Term wanted = make_pair(id, Term::nil());
  for (Cursor cursor(beliefs, arguments_of(literal), &wanted); !cursor.done(); cursor.advance()) {
    const Sequence::Entry& entry = cursor.entry();
    if (!entry.payload.is_pair() || !equal(entry.head, literal)) continue;
    std::size_t count = 0;
    bool has_id = false;
    for (const Term& each : Items(entry.payload)) {
      ++count;
      has_id = has_id || equal(each, id);
    }
    if (has_id && count == annotations.value_or(count)) return cursor.position();
  }
  return nowhere;
}

}  // namespace

ArtifactClass& ArtifactHost::declare(ArtifactClass declared) {
  ArtifactClass& kept = declared_.emplace_back(std::move(declared));
  by_name_[kept.init.name] = &kept;
  return kept;
}

detail::WorkspaceSystem& ArtifactHost::open() {
  if (workspaces_) return *workspaces_;
  workspaces_ = factory_();
  host_->system().resumes_actions_late = true;
  for (const Member& each : host_->system().population().members()) note_move(each, true);
  return *workspaces_;
}

bool ArtifactHost::wake(const Value& token) {
  if (!token.is(workspace_timer, 1)) return false;
  if (workspaces_) workspaces_->woken(static_cast<std::uint64_t>(token[0].number()));
  return true;
}

void ArtifactHost::note_move(const Member& agent, bool joins) {
  if (!workspaces_ || host_->remote_calls() != nullptr) return;
  moves_.emplace_back(agent.name().text(), joins);
  host_->system().clock().announce();
}

void ArtifactHost::tell_of_moves() {
  while (workspaces_ && !moves_.empty()) {
    const auto [agent, joins] = std::move(moves_.front());
    moves_.pop_front();
    joins ? workspaces_->joined(agent) : workspaces_->left(agent);
  }
}

void ArtifactHost::archive(Archive& state) {
  host_->system().resumes_actions_late = state.pass(is_open());
  if (!host_->system().resumes_actions_late) return;
  if (!workspaces_) workspaces_ = factory_();
  state(moves_);
  workspaces_->archive(state);
}

World& ArtifactHost::world() { return host_->environment_host(); }

bool ArtifactHost::has_environment() const {
  return host_->environment_host().has_own_environment();
}

const ArtifactClass& ArtifactHost::find_class(const std::string& name) {
  if (const auto found = by_name_.find(name); found != by_name_.end()) return *found->second;
  syntax::Diagnostics problems;
  host_->system().programs().loader().require(binding::Role::artifact, name, {}, problems);
  if (const auto found = by_name_.find(name); found != by_name_.end()) return *found->second;
  problems.push_back(syntax::error({}, "no binding has declared the artifact class " + name));
  const syntax::Diagnostic& problem =
      *std::ranges::find(problems, syntax::Severity::error, &syntax::Diagnostic::severity);
  throw Error(problem.span.file != nullptr
                  ? fmt::format("{}, at {}", problem.message, syntax::describe(problem.span))
                  : problem.message);
}

void ArtifactHost::wake_after(double milliseconds, std::uint64_t number) {
  world().wake_after(milliseconds, literal(workspace_timer, number));
}

void ArtifactHost::show(std::span<const std::string> agents, const Value& belief,
                        Transport::Observation observation) {
  System& system = host_->system();
  const System::Scope scope(system);
  const Term term = host_->translator().literal(belief);
  for (const std::string& name : agents) {
    if (Member* agent = system.find_member(Term::atom(name)))
      system.scheduler().transport().observe(*agent, term, observation);
  }
}

// The new belief takes over the old one's annotations, which are most of its size.
bool ArtifactHost::replace_belief(const std::string& agent, const Value& before, const Value& after,
                                  std::span<const Value> annotations) {
  System& system = host_->system();
  const System::Scope scope(system);
  Agent* found = system.find_agent(Term::atom(agent));
  if (found == nullptr || found->policy() != nullptr || !before.annotations().empty() ||
      !after.annotations().empty() || before.size() != after.size())
    return false;
  Translator translator = host_->translator();
  const Term old_literal = translator.term(before);
  const Term new_literal = translator.term(after);
  const Key key(old_literal);
  const Sequence* beliefs = found->beliefs().find(key);
  if (beliefs == nullptr || !new_literal.is_ground() || !(Key(new_literal) == key)) return false;
  const Position place =
      place_of_property(*beliefs, old_literal, translator.term(annotations[0]), annotations.size());
  if (place == nowhere) return false;
  system.scheduler().visit(*found, [&] {
    const Annotations kept = (*beliefs)[place].annotations();
    const Fact fact = {detached(new_literal), kept};
    found->beliefs().erase(key, place);
    events::raise_belief(*found, TriggerKind::belief_removed, key, {old_literal, kept});
    found->beliefs().insert(key, fact.literal, kept.packed(), true);
    events::raise_belief(*found, TriggerKind::belief_added, key, fact);
  });
  return true;
}

bool ArtifactHost::has_forgotten(const std::string& agent, const Value& property, const Value& id) {
  const System::Scope scope(host_->system());
  Agent* found = host_->system().find_agent(Term::atom(agent));
  Translator translator = host_->translator();
  const Term literal = Fact::of(translator.literal(property)).literal;
  if (found == nullptr || !literal.is_ground()) return false;
  const Sequence* beliefs = found->beliefs().find(Key(literal));
  return beliefs == nullptr ||
         place_of_property(*beliefs, literal, translator.term(id), std::nullopt) == nowhere;
}

bool ArtifactHost::has_ended(const std::string& agent, std::uint64_t intention) {
  Agent* found = host_->system().find_agent(Term::atom(agent));
  return found != nullptr &&
         std::ranges::count(found->intentions().all(), intention, &Intention::id) == 0;
}

void ArtifactHost::write(std::string_view text) { host_->binding_host().write(text); }

void ArtifactHost::warn(const std::string& message) { host_->binding_host().warn(message); }

}  // namespace conatus::engine

std::vector<conatus::Value> conatus::detail::invoke(const std::string& signature, const Value& call,
                                                    const std::function<bool(Invocation&)>& run) {
  engine::ValueCall invocation(signature.c_str(), call, nullptr, Translator());
  if (!run(invocation)) throw Error(fmt::format("the operation {} failed", call.to_string()));
  return invocation.take_results();
}
