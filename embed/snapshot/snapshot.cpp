#include "embed/snapshot/snapshot.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include "embed/snapshot/container.h"
#include "embed/snapshot/outside.h"
#include "embed/snapshot/rounds.h"
#include "runtime/interface/parameter_changes.h"

namespace conatus::engine::snapshot {
namespace {

namespace fs = std::filesystem;

// A small file can describe terms that take centuries to compare.
class Allowance final : public meter::Payer {
 public:
  explicit Allowance(std::size_t bytes) : steps_left_(meter::limits().steps + (100 * bytes)) {}
  Allowance(const Allowance&) = delete;
  Allowance& operator=(const Allowance&) = delete;
  virtual ~Allowance() = default;

  void pay(std::int64_t steps) override {
    if (std::cmp_greater(steps, steps_left_))
      throw LimitError("it takes too many steps", meter::limits(), &Limits::steps);
    steps_left_ -= static_cast<std::uint64_t>(steps);
  }

 private:
  std::uint64_t steps_left_;
};

// One with the same name that is loaded already will do, wherever it is.
void archive_plugins(Stream& state) {
  Library& library = state.host().library();
  std::vector<std::string> paths;
  for (const fs::path& each : library.declared_state().plugins)
    paths.push_back(each.generic_string());
  state(paths);
  for (const fs::path path : paths) {
    if (std::ranges::count(library.declared_state().plugins, path.stem(), &fs::path::stem) == 0)
      library.load_plugin(path);
  }
}

// Each machine has its own limit on memory.
void archive_options(Stream& state, SystemOptions& options) {
  options.clock = state.pass_up_to(options.clock, ClockKind::game);
  state(options.seed, options.think_time);
  const std::string encoding = state.pass(options.encoding.name());
  if (options.encoding.name().empty() && !encoding.empty())
    options.encoding = syntax::Encoding(encoding);

  std::map<std::string, double> changed;
  for (const Limit limit : changed_in(options.limits)) {
    if (limit != &Limits::memory) changed.emplace(name_of(limit), options.limits.*limit);
  }
  const std::uint64_t memory = std::exchange(options.limits, {}).memory;
  for (const auto& [name, value] : state.pass(changed)) options.limits.set(name, value);
  options.limits.memory = memory;
}

void follow_branch(const Branch& branch, SystemOptions& options) {
  const bool was_game = options.clock == ClockKind::game;
  options.seed = branch.seed.value_or(options.seed);
  // Only a host moves a game's clock.
  options.clock = branch.clock.value_or(std::min(options.clock, ClockKind::simulated));
  // The low limits go with that clock, and not with the run.
  if (was_game != (options.clock == ClockKind::game)) {
    const Limits usual = was_game ? limits_in_host() : limits_in_frames();
    for (const Limit limit : {&Limits::nested_steps, &Limits::action_steps, &Limits::depth})
      options.limits.*limit = usual.*limit;
  }
  options.think_time = branch.think_time.value_or(options.think_time);
  for (const auto& [name, value] : branch.limits) options.limits.set(name, value);
}

void archive_call(Stream& state, syntax::Node& node, std::size_t depth) {
  state.require(depth <= meter::limits().nesting);
  node.kind = state.pass_up_to(node.kind, syntax::Kind::list);
  state(node.text, node.number);
  state.each(node.children, [&](syntax::Node& each) { archive_call(state, each, depth + 1); });
}

void archive_inputs(Stream& state, Inputs& inputs) {
  state(inputs.environment_files);
  if (!state.pass(inputs.project.has_value())) return;
  syntax::Project& project = inputs.project ? *inputs.project : inputs.project.emplace();
  state(project.name, project.has_file);
  if (state.pass(project.environment.has_value()))
    archive_call(state, project.environment ? *project.environment : project.environment.emplace(),
                 0);
  state.each(project.agents, [&](syntax::AgentDeclaration& agent) {
    state(agent.name, agent.count, agent.counted_by, agent.table);
    if (state.pass(agent.from.has_value()))
      archive_call(state, agent.from ? *agent.from : agent.from.emplace(), 0);
  });
}

void refuse_new_counts(const Inputs& inputs, const std::set<std::string>& changed) {
  if (!inputs.project) return;
  for (const syntax::AgentDeclaration& agent : inputs.project->agents) {
    if (agent.from && agent.from->kind != syntax::Kind::string &&
        changed.contains(agent.from->text)) {
      throw Error(fmt::format("the parameter {} names a file of agents, and they are made already",
                              agent.from->text));
    }
    if (!changed.contains(agent.counted_by)) continue;
    throw Error(fmt::format("the parameter {} counts agents, and its {} are made already",
                            agent.counted_by, agent.count));
  }
}

void archive_run(Stream& state, Sources& sources, Outside& outside) {
  state.pending_actions().tickets(state);
  Agents agents(state, sources);
  agents.agents();
  archive_system(state, agents);
  outside.contents();
  state.end_owner();
  state.pending_actions().require_all_held();
}

void restore_content(NativeHost& host, Inputs& inputs, std::string_view content,
                     const Branch& branch) {
  const auto restored = std::make_shared<Restored>();
  Stream state(host, content, restored->constants);
  SystemOptions options = host.system().options();
  archive_plugins(state);
  archive_options(state, options);
  const bool has_new_seed = branch.seed && *branch.seed != options.seed;
  follow_branch(branch, options);
  Allowance allowance(content.size());
  const meter::Scope limited(options.limits, &allowance);
  Inputs saved;
  archive_inputs(state, saved);
  Outside outside(state);
  outside.declarations(branch.settings);
  refuse_new_counts(saved, outside.changed());
  Sources sources(state, restored);
  sources.texts();

  const auto empty = [&] {
    outside.close();
    reset_system(host, options);
  };
  for (Agent& agent : host.system().population().agents()) host.observer().left(agent);
  empty();
  absl::Cleanup give_up = empty;
  sources.install();
  inputs = std::move(saved);
  if (inputs.project) inputs.project->search_path = host.system().programs().loader().search_path();
  outside.reopen();
  if (has_new_seed) state.branch(options.seed);
  archive_run(state, sources, outside);
  state.require(state.is_done());
  std::move(give_up).Cancel();

  for (Agent& agent : host.system().population().agents()) host.observer().joined(agent);
  state.pending_actions().watch_again();
  for (const std::string& name : outside.changed()) {
    // get() would count as a reading of the new value.
    host.observer().changed_parameter(name, host.parameters().all().at(name));
    announce_change(host, name);
  }
}

}  // namespace

std::string save(NativeHost& host, Inputs& inputs) {
  const System::Scope scope(host.system());
  Stream state(host);
  if (state.pending_actions().is_closed()) throw Error("the system is closed");
  if (is_in_broken_round(host.system())) throw Error("it was interrupted in the middle of a round");
  SystemOptions options = host.system().options();
  archive_plugins(state);
  archive_options(state, options);
  archive_inputs(state, inputs);
  Outside outside(state);
  outside.declarations({});
  Sources sources(state, nullptr);
  sources.texts();
  archive_run(state, sources, outside);
  return pack(state.content());
}

void restore(NativeHost& host, Inputs& inputs, std::string_view file, const Branch& branch) {
  const System::Scope scope(host.system());
  try {
    restore_content(host, inputs, unpack(file), branch);
  } catch (const codec::FormatError& error) {
    throw Error(fmt::format("it is damaged: {}", error.what()));
  } catch (const std::runtime_error& error) {
    throw Error(error.what());
  }
}

}  // namespace conatus::engine::snapshot
