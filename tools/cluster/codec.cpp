#include "tools/cluster/codec.h"

#include <algorithm>
#include <ranges>

namespace conatus::engine::cluster {
namespace {

void write_lines(Writer& out, const std::vector<std::string>& lines) {
  out.whole(lines.size());
  for (const std::string& line : lines) out.text(line);
}

std::vector<std::string> read_lines(Reader& in) {
  std::vector<std::string> lines(in.whole());
  for (std::string& line : lines) line = in.text();
  return lines;
}

}  // namespace

void Codec::write(Writer& out, const syntax::Span& span) const {
  const syntax::SourceFiles& files = session_->files();
  const auto found = std::ranges::find(files, span.file, [](const auto& file) { return &file; });
  out.whole(found == files.end() ? 0 : std::distance(files.begin(), found) + 1);
  out.whole(span.begin);
  out.whole(span.end);
}

syntax::Span Codec::span(Reader& in) const {
  const std::size_t file = in.whole();
  const syntax::SourceFiles& files = session_->files();
  if (file > files.size()) throw codec::FormatError("another rank names a file that is not here");
  return {file == 0 ? nullptr : &*std::next(files.begin(), static_cast<std::ptrdiff_t>(file - 1)),
          in.whole<std::uint32_t>(), in.whole<std::uint32_t>()};
}

void Codec::write(Writer& out, const syntax::Diagnostic& diagnostic) const {
  out.whole(diagnostic.severity);
  write(out, diagnostic.span);
  out.text(diagnostic.message);
  write_lines(out, diagnostic.help);
  write_lines(out, diagnostic.notes);
  out.whole(diagnostic.marks.size());
  for (const syntax::Mark& mark : diagnostic.marks) {
    write(out, mark.span);
    out.text(mark.text);
  }
}

syntax::Diagnostic Codec::diagnostic(Reader& in) const {
  syntax::Diagnostic found = {.severity = in.whole<syntax::Severity>(),
                              .span = span(in),
                              .message = in.string(),
                              .help = read_lines(in),
                              .notes = read_lines(in)};
  found.marks.resize(in.whole());
  for (syntax::Mark& mark : found.marks) mark = {span(in), in.string()};
  return found;
}

void Codec::write(Writer& out, const syntax::LoadRequest& request) const {
  out.text(request.name);
  write(out, request.origin);
}

syntax::LoadRequest Codec::load_request(Reader& in) const { return {in.string(), span(in)}; }

// Zero is none, and the empty program comes after the last.
void Codec::write(Writer& out, const Program* program) const {
  const auto& all = system_->programs().all();
  const auto found = std::ranges::find(all, program, [](const auto& each) { return each.get(); });
  out.whole(program == nullptr ? 0 : found - all.begin() + 1);
}

const Program* Codec::program(Reader& in) const {
  const Programs& programs = system_->programs();
  const std::size_t number = in.whole();
  if (number == 0) return nullptr;
  return number > programs.all().size() ? &programs.empty() : programs.all()[number - 1].get();
}

std::string Codec::bytes_of(const Message& message) {
  Writer out;
  out.text(message.sender.text());
  out.text(message.performative.text());
  codec::write_term(out, message.content);
  out.whole(message.id);
  out.whole(message.in_reply_to);
  return out.bytes();
}

std::unique_ptr<Message> Codec::message(std::string_view bytes, Member& receiver) const {
  Reader in(bytes);
  return std::unique_ptr<Message>(new Message{.receiver = &receiver,
                                              .sender = Term::atom(in.text()),
                                              .performative = Term::atom(in.text()),
                                              .content = term(in),
                                              .id = in.whole(),
                                              .in_reply_to = in.whole()});
}

void Codec::write(Writer& out, const Output& output) const {
  codec::write_term(out, output.line);
  out.whole(output.repeats);
  out.whole(output.is_bare);
  out.whole(output.is_unhandled_failure);
  out.whole(output.is_out_of_memory);
  out.whole(output.diagnostic != nullptr);
  if (output.diagnostic) write(out, *output.diagnostic);
  out.whole(output.measurement != nullptr);
  if (output.measurement) write_measurement(out, *output.measurement);
  for (const Value* written : {output.traced.get(), output.row.get()}) {
    out.whole(written != nullptr);
    if (written == nullptr) continue;
    // A trace or a table holds only an object's text.
    write_value(out, *written,
                [](Writer& bytes, const Value& object) { bytes.text(object.to_source()); });
  }
  out.whole(output.goal_change != nullptr);
  if (!output.goal_change) return;
  out.text(output.goal_change->goal);
  out.text(output.goal_change->state);
  out.text(output.goal_change->reason);
}

Output Codec::output(Reader& in) const {
  Output found = {.line = term(in),
                  .repeats = in.whole(),
                  .is_bare = in.whole<bool>(),
                  .is_unhandled_failure = in.whole<bool>(),
                  .is_out_of_memory = in.whole<bool>()};
  if (in.whole<bool>()) found.diagnostic = std::make_unique<syntax::Diagnostic>(diagnostic(in));
  if (in.whole<bool>()) found.measurement = std::make_unique<Measurement>(read_measurement(in));
  for (std::unique_ptr<Value>* written : {&found.traced, &found.row}) {
    if (!in.whole<bool>()) continue;
    *written = std::make_unique<Value>(
        read_value(in, [](Reader& bytes) { return Value(bytes.string()); }));
  }
  if (in.whole<bool>())
    found.goal_change.reset(new GoalChange{in.string(), in.string(), in.string()});
  return found;
}

void Codec::write(Writer& out, const RankStatistics& statistics) const {
  for (const std::uint64_t count : {statistics.agents, statistics.cycles, statistics.query_steps})
    out.whole(count);
  out.whole(statistics.peak_bytes);
  out.whole(statistics.peak_process_bytes);
  out.whole(statistics.profile.size());
  for (const Profile::Row& row : statistics.profile) {
    out.text(row.name);
    write(out, row.span);
    for (const std::uint64_t count : {row.tried, row.used, row.steps}) out.whole(count);
    out.whole(row.time.count());
  }
}

RankStatistics Codec::statistics(Reader& in) const {
  RankStatistics found = {in.whole(), in.whole(), in.whole(), in.whole<std::int64_t>(),
                          in.whole<std::int64_t>()};
  found.profile.resize(in.whole());
  for (Profile::Row& row : found.profile)
    row = {in.string(), span(in),   in.whole(),
           in.whole(),  in.whole(), std::chrono::nanoseconds(in.whole<std::int64_t>())};
  return found;
}

std::uint64_t Codec::hash_of_files(std::size_t first) const {
  std::uint64_t hash = 0;
  for (const syntax::SourceFile& file : session_->files() | std::views::drop(first))
    hash = scramble(hash) ^ stable_hash(file.text());
  return hash;
}

void write_measurement(Writer& out, const Measurement& measurement) {
  out.text(measurement.name);
  out.real(measurement.value);
  out.whole(measurement.is_series);
  out.whole(measurement.aggregate.has_value());
  if (measurement.aggregate) out.whole(*measurement.aggregate);
}

Measurement read_measurement(Reader& in) {
  Measurement measurement{in.string(), in.real(), std::nullopt, in.whole<bool>()};
  if (in.whole<bool>()) measurement.aggregate = in.whole<Aggregate>();
  return measurement;
}

// A value's depth is bounded, so these may recurse.
void write_value(Writer& out, const Value& value,
                 absl::FunctionRef<void(Writer&, const Value&)> write_object) {
  const auto write_all = [&](const std::vector<Value>& values) {
    out.whole(values.size());
    for (const Value& each : values) write_value(out, each, write_object);
  };
  out.whole(value.kind());
  switch (value.kind()) {
    case Value::Kind::number:
      return out.real(value.number());
    case Value::Kind::object:
      return write_object(out, value);
    case Value::Kind::list:
      write_all(value.items());
      return out.text(value.tail() != nullptr ? value.tail()->text() : "");
    case Value::Kind::literal:
      out.text(value.text());
      write_all(value.items());
      write_all(value.annotations());
      out.text(value.space());
      return out.whole(value.is_negated());
    default:
      return out.text(value.text());
  }
}

Value read_value(Reader& in, absl::FunctionRef<Value(Reader&)> read_object) {
  const auto read_all = [&] {
    std::vector<Value> values;
    for (std::size_t left = in.whole(); left > 0; --left)
      values.push_back(read_value(in, read_object));
    return values;
  };
  switch (in.whole<Value::Kind>()) {
    case Value::Kind::number:
      return in.real();
    case Value::Kind::string:
      return in.string();
    case Value::Kind::variable:
      return Value::variable(in.string());
    case Value::Kind::object:
      return read_object(in);
    case Value::Kind::code:
      return Value::code(in.text());
    case Value::Kind::list: {
      std::vector<Value> items = read_all();
      const std::string tail = in.string();
      return tail.empty() ? Value::list(std::move(items))
                          : Value::list(std::move(items), Value::variable(tail));
    }
    case Value::Kind::literal:
      break;
  }
  const std::string name = in.string();
  Value literal = Value::structure(name, read_all());
  if (std::vector<Value> annotations = read_all(); !annotations.empty())
    literal = literal.annotated(std::move(annotations));
  if (const std::string space = in.string(); space != "default") literal = literal.qualified(space);
  return in.whole<bool>() ? literal.negated() : literal;
}

}  // namespace conatus::engine::cluster
