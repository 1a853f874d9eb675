#include "tools/sweep/stamp.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tools/command/fingerprints.h"
#include "tools/sweep/library_hashes.h"
#include "tools/sweep/peer_files.h"

namespace conatus::engine::sweeps {
namespace {

constexpr const char* stamp_format = "conatus-sweep";

std::string hash_of_sources(const cli::SweepRequest& request, Session& session) {
  std::string hashes =
      request.restored.empty() ? "" : std::to_string(stable_hash(request.snapshot));
  for (const cli::Fingerprint& each : cli::fingerprints_of(session, request)) {
    if (const std::optional<std::uint64_t> hash = hash_in_stamp(each))
      hashes += fmt::format("{} ", *hash);
  }
  const std::optional<syntax::Project>& project = session.project();
  if (request.restored.empty() && project && project->environment &&
      project->environment->text == "world") {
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
  const SystemOptions& options = session.system().options();  // With what a snapshot has given.
  if (options.think_time != Time())
    stamp.facts["--think-time"] = fmt::format("{}ms", to_milliseconds(options.think_time));
  if (const std::string& encoding = request.system.encoding.name(); !encoding.empty())
    stamp.facts["--encoding"] = encoding;
  if (request.is_strict) stamp.facts["--strict"] = "true";
  if (!request.tables.empty())
    stamp.facts["--tables"] = seen_from_rows(request, request.tables / "");
  for (const auto& [name, value] : session.parameters().all())
    stamp.facts["--set " + name] = as_stored(value.to_source());
  for (const std::string& variation : request.variations)
    stamp.facts["--vary " + as_stored(variation.substr(0, variation.find('=')))] = "true";
  for (const std::string& limit : cli::changed_limits(options.limits)) {
    const std::size_t sign = limit.find('=');
    stamp.facts["--limit " + limit.substr(0, sign)] = limit.substr(sign + 1);
  }
  return stamp;
}

Stamp read_stamp(const std::string& file, const std::string& text) {
  try {
    const auto stored = nlohmann::json::parse(text);
    if (stored.at("format").get<std::string>() == stamp_format) {
      const auto version = stored.at("version").get<double>();
      if (version > stamp_version) {
        throw Error(fmt::format("{}: version {} is from a newer conatus; this one reads up to {}",
                                file, version, stamp_version));
      }
      Stamp stamp = {.is_finished = stored.at("finished").get<bool>(),
                     .version = version > 1 ? stamp_version : 1};
      stored.at("made_with").get_to(stamp.facts);
      if (stamp.version > 1) stored.at("files").get_to(stamp.inputs);
      if (stored.contains("tables")) stored.at("tables").get_to(stamp.tables);
      return stamp;
    }
  } catch (const nlohmann::json::exception&) {  // NOLINT(bugprone-empty-catch): refused below.
  }
  throw Error(file + " is not what conatus sweep writes beside its rows; move or remove it");
}

std::string stamp_text(const Stamp& stamp) {
  nlohmann::ordered_json stored = {{"format", stamp_format},
                                   {"version", stamp_version},
                                   {"finished", stamp.is_finished},
                                   {"made_with", stamp.facts},
                                   {"files", stamp.inputs}};
  if (!stamp.tables.empty()) stored["tables"] = stamp.tables;
  return stored.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

std::string changes_since(const Stamp& old, const Stamp& now, Session& session) {
  std::map<std::string, std::string> unshared;
  std::ranges::set_symmetric_difference(old.facts, now.facts,
                                        std::inserter(unshared, unshared.end()));
  // Version 1 guessed the encoding. If it guessed another, the sources differ.
  if (old.version == 1) unshared.erase("--encoding");
  for (const auto& [name, digest] : old.inputs) {
    if (digest != written_mark && !cli::is_same_here({name, digest}, session))
      unshared.emplace(name, digest);
  }
  std::string subjects;
  for (const auto& [subject, value] : unshared)
    subjects += (subjects.empty() ? "" : ", ") + subject;
  return subjects;
}

std::optional<std::string> add_inputs(Stamp& stamp, const std::vector<cli::Input>& inputs,
                                      Session& session) {
  std::map<std::string, std::string> added;
  for (const cli::Input& input : inputs) {
    const auto& earlier = added.contains(input.name) ? added : stamp.inputs;
    if (const auto known = earlier.find(input.name); known != earlier.end()) {
      if (known->second != input.digest && known->second != written_mark) return input.name;
    } else if (cli::is_same_here(input, session)) {
      added[input.name] = input.digest;
    } else {
      return input.name;
    }
  }
  for (const auto& [name, digest] : added) stamp.inputs[name] = digest;
  return std::nullopt;
}

std::string seen_from_rows(const cli::SweepRequest& request, const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::absolute(request.out).lexically_normal().parent_path();
  return as_stored(
      fs::absolute(path).lexically_normal().lexically_proximate(folder).generic_string());
}

std::string read_quietly(Session& session, const std::string& name) {
  return session.read_file(name, [](const syntax::Diagnostic& /*warning*/) {});
}

}  // namespace conatus::engine::sweeps
