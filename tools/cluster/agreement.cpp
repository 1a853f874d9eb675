#include "tools/cluster/agreement.h"

#include <fmt/format.h>

#include "stdlib/codec/message_pack.h"
#include "tools/command/fingerprints.h"

namespace conatus::engine::cluster {
namespace {

using cli::Fingerprint;

// Each rank reads that file for itself, once they have agreed. A fault in it is reported then.
std::string digest_of_population(Session& session, const syntax::AgentDeclaration& agent) {
  if (!agent.from) return "";
  try {
    const auto ignore = [](const syntax::Diagnostic& /*warning*/) {};
    return std::to_string(stable_hash(session.read_file(session.population_file(agent), ignore)));
  } catch (const Error&) {
    return "unreadable";
  }
}

std::vector<Fingerprint> all_that_must_agree(const Loading& loading) {
  Session& session = *loading.session;
  const cli::ProjectRequest& request = *loading.request;
  std::vector<Fingerprint> all = cli::fingerprints_of(session, request);
  all.insert(all.begin(), {"the version of conatus", stable_hash(CONATUS_VERSION)});
  std::string facts =
      fmt::format("{} {} {} {} {}", request.system.clock == ClockKind::real,
                  to_seconds(request.system.until), to_seconds(request.system.think_time),
                  fmt::join(cli::changed_limits(request.system.limits), " "), loading.other_facts);
  facts += request.system.encoding.name();
  if (const std::optional<syntax::Project>& project = session.project()) {
    for (const syntax::AgentDeclaration& agent : project->agents)
      facts += " " + agent.name + digest_of_population(session, agent);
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
  const std::vector<Fingerprint> ours = all_that_must_agree(loading);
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

bool refuse_to_start(const std::string& reason) {
  std::unique_ptr<Job> job;
  try {
    job = Job::join();
  } catch (const Error&) {
    return true;  // The mistake in the options comes first.
  }
  if (!job) return true;
  if (job->rank() != 0) {
    Writer out;
    out.text(reason);
    job->send(0, out.bytes());
    static_cast<void>(job->receive(0));
  }
  for (int rank = 1; job->rank() == 0 && rank < job->size(); ++rank) {
    static_cast<void>(job->receive(rank));
    job->send(rank, "");
  }
  job->leave(0);
  return job->rank() == 0;
}

}  // namespace conatus::engine::cluster
