// Traces, as a replay reads them.
#include <nlohmann/json.hpp>
#include <sstream>

#include "conatus/value.h"
#include "tests/fuzz/targets/targets.h"
#include "tools/trace/trace_reader.h"

namespace conatus::fuzz {

void trace(std::string_view bytes) {
  std::istringstream input{std::string(bytes)};
  std::string records;
  std::vector<std::string> kinds;
  try {
    const std::string cut =
        engine::cli::read_trace(input, "input", [&](std::string_view kind, std::string_view text) {
          records.append(kinds.empty() ? "" : ",\n").append(text);
          kinds.emplace_back(kind);
        });
    require(cut.empty() ? kinds.back() == "end" : cut.starts_with("input:"),
            "a trace is whole, or its cut has a place", cut);
  } catch (const Error& error) {
    require(std::string_view(error.what()).starts_with("input"), "a refusal names the file");
  }
  // The page gets the records' own text, so none may break out of its place in the array.
  const auto array = nlohmann::json::parse('[' + records + ']', nullptr, false);
  require(array.is_array() && array.size() == kinds.size(), "the records make an array", records);
  for (std::size_t index = 0; index < kinds.size(); ++index)
    require(array[index].at("kind") == kinds[index], "a record has the kind that it was given");
}

}  // namespace conatus::fuzz
