#include "tools/sweep/stamp.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tools/command/fingerprints.h"

namespace conatus::engine::sweeps {
namespace {

constexpr int stamp_version = 1;
constexpr const char* stamp_format = "conatus-sweep";

std::string hash_of_sources(const cli::SweepRequest& request, Session& session) {
  std::string hashes;
  for (const cli::Fingerprint& each : cli::fingerprints_of(session, request))
    hashes += fmt::format("{} ", each.hash);
  const std::optional<syntax::Project>& project = session.project();
  if (project && project->environment && project->environment->text == "world") {
    for (const syntax::Node& argument : project->environment->children)
      hashes += fmt::format("{} ", stable_hash(read_quietly(session, argument.text)));
  }
  return fmt::format("{:016x}", stable_hash(hashes));
}

// As it will be when it is read back, since JSON has no way to hold stray bytes.
std::string as_stored(const std::string& text) {
  using nlohmann::json;
  return json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
}

}  // namespace

Stamp stamp_of(const cli::SweepRequest& request, Session& session) {
  Stamp stamp = {{{"sources", hash_of_sources(request, session)}}};
  if (request.system.until != never)
    stamp.facts["--until"] = fmt::format("{}ms", to_milliseconds(request.system.until));
  if (request.is_strict) stamp.facts["--strict"] = "true";
  for (const auto& [name, value] : session.parameters().all())
    stamp.facts["--set " + name] = as_stored(value.to_source());
  for (const std::string& variation : request.variations)
    stamp.facts["--vary " + as_stored(variation.substr(0, variation.find('=')))] = "true";
  for (const std::string& limit : cli::changed_limits(request.system.limits, false)) {
    const std::size_t sign = limit.find('=');
    stamp.facts["--limit " + limit.substr(0, sign)] = limit.substr(sign + 1);
  }
  return stamp;
}

Stamp read_stamp(const std::string& file, const std::string& text) {
  try {
    const auto stored = nlohmann::json::parse(text);
    if (stored.at("format").get<std::string>() == stamp_format) {
      if (const auto version = stored.at("version").get<double>(); version > stamp_version) {
        throw Error(fmt::format("{}: version {} is from a newer conatus; this one reads up to {}",
                                file, version, stamp_version));
      }
      return {stored.at("made_with").get<std::map<std::string, std::string>>(),
              stored.at("finished").get<bool>()};
    }
  } catch (const nlohmann::json::exception&) {  // NOLINT(bugprone-empty-catch): refused below.
  }
  throw Error(file + " is not what conatus sweep writes beside its rows; move or remove it");
}

std::string stamp_text(const Stamp& stamp) {
  const nlohmann::ordered_json stored = {{"format", stamp_format},
                                         {"version", stamp_version},
                                         {"finished", stamp.is_finished},
                                         {"made_with", stamp.facts}};
  return stored.dump(2) + "\n";
}

std::string differences(const Stamp& one, const Stamp& other) {
  std::map<std::string, std::string> unshared;
  std::ranges::set_symmetric_difference(one.facts, other.facts,
                                        std::inserter(unshared, unshared.end()));
  std::string subjects;
  for (const auto& [subject, value] : unshared)
    subjects += (subjects.empty() ? "" : ", ") + subject;
  return subjects;
}

std::string read_quietly(Session& session, const std::string& name) {
  return session.read_file(name, [](const syntax::Diagnostic& /*warning*/) {});
}

}  // namespace conatus::engine::sweeps
