#include "tools/dap/sources.h"

#include <fmt/format.h>

#include "tools/check/findings.h"
#include "tools/lsp/library_copies.h"
#include "tools/lsp/places.h"

namespace conatus::engine::dap {

std::filesystem::path read_path(const std::string& text) {
  if (!text.starts_with("file:/")) return text;
  if (const std::optional<std::filesystem::path> path = lsp::path_of_uri(text)) return *path;
  throw Error(text + " is no file on this machine");
}

void Sources::set_conventions(const Json& arguments) {
  first_line_ = field_of(arguments, "linesStartAt1", true) ? 1 : 0;
  first_column_ = field_of(arguments, "columnsStartAt1", true) ? 1 : 0;
  const auto format = field_of<std::string>(arguments, "pathFormat", "path");
  if (format != "path" && format != "uri")
    throw Error("pathFormat must be path or uri, but is " + format);
  uses_uris_ = format == "uri";
}

void Sources::set_folder(std::filesystem::path folder) {
  folder_ = std::move(folder);
  known_.clear();
}

Json Sources::place_of(const syntax::Span& span) {
  const Json range = lsp::range_of(span, lsp::Units::utf16);
  const auto from = [&](const char* end, const char* field, std::uint32_t first) {
    return range[end][field].get<std::size_t>() + first;
  };
  return {{"source", known(*span.file).source},
          {"line", from("start", "line", first_line_)},
          {"column", from("start", "character", first_column_)},
          {"endLine", from("end", "line", first_line_)},
          {"endColumn", from("end", "character", first_column_)}};
}

std::uint32_t Sources::read_line(const Json& holder) const {
  const auto line = field_of<double>(holder, "line");
  if (line < first_line_ || line > INT32_MAX) throw Error(fmt::format("there is no line {}", line));
  return static_cast<std::uint32_t>(line) - first_line_ + 1;
}

std::string Sources::identity_in(const Json& source) {
  if (const std::size_t reference = count_in(source, "sourceReference"); reference > 0) {
    // VS Code keeps a library's breakpoints from an earlier run, whose numbers mean nothing here.
    // It then sends the library's name as the path.
    const auto name = field_of<std::string>(source, "path", "");
    return !name.empty() && read_path(name).is_relative() ? name : pathless(reference).name;
  }
  const auto spelling = field_of<std::string>(source, "path");
  std::string identity = check::identity_of(read_path(spelling));
  // The language server has led the user to a copy of a built-in library.
  if (std::string library = lsp::library_copied_to(identity); !library.empty())
    identity = std::move(library);
  spellings_[identity] = spelling;
  known_.clear();
  return identity;
}

const std::string& Sources::text_of(std::size_t reference) const {
  return pathless(reference).text;
}

const Sources::Pathless& Sources::pathless(std::size_t reference) const {
  if (reference == 0 || reference > pathless_.size())
    throw Error(fmt::format("no source has the number {}", reference));
  return pathless_[reference - 1];
}

const Sources::Known& Sources::known(const syntax::SourceFile& file) {
  if (const auto found = known_.find(file.name()); found != known_.end()) return found->second;
  if (file.path().empty()) return known_[file.name()] = describe_pathless(file);
  const std::string identity = check::identity_of(file.path());
  std::filesystem::path path = (folder_ / file.path()).lexically_normal();
  if (check::identity_of(path) != identity) path = identity;  // A .. has followed a link.
  std::string spelling = uses_uris_ ? lsp::uri_of_path(path) : path.string();
  if (const auto found = spellings_.find(identity); found != spellings_.end())
    spelling = found->second;
  return known_[file.name()] = {identity, {{"name", path.filename().string()}, {"path", spelling}}};
}

Sources::Known Sources::describe_pathless(const syntax::SourceFile& file) {
  if (const auto copy = spellings_.find(file.name()); copy != spellings_.end())
    return {file.name(), {{"name", file.name()}, {"path", copy->second}}};
  auto found = std::ranges::find(pathless_, file.name(), &Pathless::name);
  if (found == pathless_.end())
    found = pathless_.insert(found, {file.name(), std::string(file.text())});
  return {file.name(),
          {{"name", file.name()},
           {"sourceReference", found - pathless_.begin() + 1},
           {"origin", "built into conatus"}}};
}

}  // namespace conatus::engine::dap
