#include "tools/cluster/agreement.h"

#include <fmt/format.h>

#include <fstream>
#include <iterator>

#include "runtime/syntax/paths.h"
#include "tools/cluster/bytes.h"

namespace conatus::engine::cluster {
namespace {

struct Fingerprint {
  std::string subject;
  std::uint64_t hash;
};

Fingerprint fingerprint_of_plugin(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  return {"the plugin " + path.string(), stable_hash(bytes)};
}

// Of contents alone, since each machine may keep its copy in another folder.
std::vector<Fingerprint> fingerprints_of(const Loading& loading) {
  Session& session = *loading.session;
  const cli::ProjectRequest& request = *loading.request;
  std::vector<Fingerprint> all = {{"the version of conatus", stable_hash(CONATUS_VERSION)}};
  for (const syntax::SourceFile& file : session.files())
    all.push_back({file.name(), stable_hash(file.text())});
  std::ranges::transform(request.plugins, std::back_inserter(all), fingerprint_of_plugin);
  std::string facts = fmt::format("{} {} {}", request.system.clock == ClockKind::real,
                                  request.system.until.count(), loading.other_facts);
  const Limits& limits = request.system.limits;  // Each machine may have its own memory.
  facts += fmt::format(" {} {} {} {} {} {}", limits.steps, limits.nested_steps, limits.depth,
                       limits.text, limits.backlog, limits.nesting);
  if (const std::optional<syntax::Project>& project = session.project()) {
    for (const syntax::LoadRequest& plugin : project->plugins) {
      all.push_back(
          fingerprint_of_plugin(project->search_path.base / syntax::portable_path(plugin.name)));
    }
    for (const syntax::AgentDeclaration& agent : project->agents) facts += " " + agent.name;
  }
  for (const auto& [name, value] : session.parameters().all()) facts += name + value.to_source();
  all.push_back({"an option, or a file that the project names,", stable_hash(facts)});
  return all;
}

std::string first_error(const syntax::Diagnostics& diagnostics) {
  const auto found =
      std::ranges::find(diagnostics, syntax::Severity::error, &syntax::Diagnostic::severity);
  if (found == diagnostics.end()) return "";
  return (found->span.file != nullptr ? syntax::describe(found->span) + ": " : "") + found->message;
}

// Empty if there is none.
std::string difference_of(int rank, Reader theirs, const std::vector<Fingerprint>& ours) {
  if (const std::string_view error = theirs.text(); !error.empty())
    return fmt::format("rank {} cannot load what rank 0 has loaded: {}", rank, error);
  for (const Fingerprint& each : ours) {
    if (theirs.done() || theirs.whole() != each.hash) {
      return fmt::format("ranks 0 and {} loaded different sources: {} is not the same", rank,
                         each.subject);
    }
  }
  return "";
}

}  // namespace

std::optional<std::uint64_t> agree(Job& job, const Loading& loading,
                                   syntax::Diagnostics& differences) {
  const std::vector<Fingerprint> ours = fingerprints_of(loading);
  Writer out;
  if (job.rank() != 0) {
    out.text(first_error(*loading.diagnostics));
    for (const Fingerprint& each : ours) out.whole(each.hash);
    job.send(0, out.bytes());
    const std::string verdict = job.receive(0);
    return verdict.empty() ? std::nullopt : std::optional(Reader(verdict).whole());
  }
  bool agrees = !syntax::has_errors(*loading.diagnostics);
  for (int rank = 1; rank < job.size(); ++rank) {
    const std::string difference = difference_of(rank, Reader(job.receive(rank)), ours);
    if (difference.empty() || !std::exchange(agrees, false)) continue;
    differences.push_back(
        syntax::error({}, difference, "give every rank the same files and the same command"));
  }
  if (agrees) out.whole(loading.request->system.seed);
  for (int rank = 1; rank < job.size(); ++rank) job.send(rank, out.bytes());
  return agrees ? std::optional(loading.request->system.seed) : std::nullopt;
}

}  // namespace conatus::engine::cluster
