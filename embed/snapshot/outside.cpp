#include "embed/snapshot/outside.h"

#include <absl/cleanup/cleanup.h>

#include "embed/snapshot/agents.h"

namespace conatus::engine {

using snapshot::Stream;

namespace {

// Otherwise an owner that restores other fields than it saved would pass that on to the next.
void end_fields(Stream& state) {
  const std::string mark = "end of fields";
  try {
    if (state.pass(mark) == mark) return;
  } catch (const codec::FormatError&) {  // NOLINT(bugprone-empty-catch): refused below.
  }
  throw Error("it restores other fields than were saved; Archive::version() lets them change");
}

}  // namespace

Layout<EnvironmentHost>::Layout(Stream& state)
    : state_(&state),
      host_(&state.host()),
      environment_(&host_->environment_host()),
      parameters_(host_->parameters()) {
  if (environment_->environment_) start_ = environment_->start_;
  for (const auto& [name, hook] : host_->library().declared_state().hooks) hooks_.push_back(name);
}

void Layout<EnvironmentHost>::declarations(const std::vector<std::string>& settings) {
  Stream& state = *state_;
  snapshot::on_behalf_of("a", "parameter", [&] {
    state(parameters_.usual_values_, parameters_.values_, parameters_.domains_,
          parameters_.has_project_);
  });
  if (!state.pass(start_.has_value())) {
    start_.reset();
  } else {
    if (!start_) start_ = EnvironmentHost::Start{.random = Random(0)};
    EnvironmentHost::Start& start = *start_;
    state(start.call, start.random, start.parameters);
    if (!host_->library().environments().contains(start.call.text()))
      throw Error("no library here declares the environment " + start.call.text());
  }
  for (const std::string& setting : settings) {
    const std::string name = setting.substr(0, setting.find('='));
    const Value saved = parameters_.get(name);
    parameters_.apply(setting);
    if (parameters_.get(name) == saved) continue;
    if (start_) start_->parameters.insert_or_assign(name, parameters_.get(name));
    changed_.insert(name);
  }
  if (state.is_restoring()) parameters_.is_read_.clear();
  for (const std::string& name : changed_) parameters_.expect_reading(name);
  state(hooks_);
  for (const std::string& name : hooks_) {
    if (!host_->library().declared_state().hooks.contains(name))
      throw Error("no library here declares the state " + name);
  }
}

void Layout<EnvironmentHost>::close() {
  const absl::Cleanup unmute = [&, was = std::exchange(environment_->is_muted_, true)] {
    environment_->mute(was);
  };
  environment_->close();
  environment_->open(host_->system());
  environment_->moves_.clear();
  environment_->callbacks_.clear();
  environment_->keeps_alive_ = environment_->has_aborted_ = false;
  host_->services().close();
  host_->objects().forget();
}

void Layout<EnvironmentHost>::reopen() {
  const absl::Cleanup finish = [&, was = std::exchange(environment_->is_muted_, true)] {
    environment_->mute(was);
    host_->parameters() = parameters_;
  };
  if (!start_) return;
  host_->parameters() = parameters_;
  host_->parameters().values_ = start_->parameters;
  environment_->random_ = start_->random;
  snapshot::on_behalf_of("the environment", start_->call.text(), [&] {
    environment_->set_environment(*host_->library().environments().at(start_->call.text()),
                                  start_->call);
  });
}

void Layout<EnvironmentHost>::contents() {
  Stream& state = *state_;
  state(environment_->random_, environment_->keeps_alive_);
  std::vector<std::pair<std::string, bool>> moves;
  moves.reserve(environment_->moves_.size());
  for (const auto& [agent, joins] : environment_->moves_) moves.emplace_back(agent, joins);
  state(moves);
  environment_->moves_.clear();
  for (const auto& [agent, joins] : moves) environment_->moves_.push_back({agent, joins});
  metrics();

  snapshot::on_behalf_of("the environment", start_ ? start_->call.text() : "of the host", [&] {
    percepts();
    if (start_) environment_->environment_->archive(state);
    end_fields(state);
    timers();
  });
  host_->artifact_host().archive(state);
  for (const std::string& name : state.pass(host_->services().names_of_started())) {
    snapshot::on_behalf_of("the service", name, [&] {
      host_->services().named(name).archive(state);
      end_fields(state);
    });
  }
  snapshot::on_behalf_of("the", "system", [&] { archive_states(state, host_->states()); });
  for (const std::string& name : hooks_) {
    snapshot::on_behalf_of("the state", name, [&] {
      host_->library().declared_state().hooks.at(name)(state);
      end_fields(state);
    });
  }
  host_->objects().number_after(state.pass(host_->objects().last_number()));
}

void Layout<EnvironmentHost>::timers() {
  std::map<std::uint64_t, Callback>& callbacks = environment_->callbacks_;
  if (state_->is_restoring()) callbacks.clear();
  std::vector<std::pair<std::uint64_t, Callback>> listed(callbacks.begin(), callbacks.end());
  state_->each(listed, [&](auto& timer) {
    (*state_)(timer.first);
    snapshot::archive_token(*state_, timer.second, "World::after()");
    callbacks.insert(timer);
  });
}

void Layout<EnvironmentHost>::percepts() {
  Percepts& all = *environment_->percepts_;
  if (state_->is_restoring()) all = Percepts(host_->system());
  std::set<std::string> agents;
  for (const auto& [agent, set] : all.private_) agents.insert(agent);
  (*state_)(agents);
  percepts(all.shared_);
  for (const std::string& agent : agents) percepts(all.set_of(agent));
  state_->end_owner();
}

void Layout<EnvironmentHost>::percepts(PerceptSet& set) {
  std::vector<Term> literals;
  for (const Percept& each : set.by_hash_) literals.push_back(each.literal);
  state_->each(literals, [&](Term& literal) {
    (*state_)(literal);
    state_->require(Key::exists_for(literal));
    if (state_->is_restoring()) set.add(Percept(literal));
  });
}

void Layout<EnvironmentHost>::metrics() {
  Stream& state = *state_;
  Metrics& metrics = host_->metrics_;
  if (state.is_restoring()) {
    metrics.tallies_.clear();
    metrics.bytes_.clear();
  }
  std::vector<std::string> names;
  names.reserve(metrics.tallies_.size());
  for (const auto& [name, tally] : metrics.tallies_) names.push_back(name);
  state.each(names, [&](std::string& name) {
    state(name);
    Metrics::Tally& tally = metrics.tally_of(name).first;
    state(tally.first.agent, tally.first.number, tally.aggregate, tally.is_series, tally.combined,
          tally.count, tally.is_refused);
    state.require(tally.aggregate <= Aggregate::last);
  });
  state(metrics.values_, metrics.open_series_);
  for (const std::string& name : metrics.open_series_)
    state.require(metrics.values_.contains(name) && metrics.tallies_.contains(name));
}

}  // namespace conatus::engine
