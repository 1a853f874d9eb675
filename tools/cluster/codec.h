// What a run has to say to another rank, as bytes.
#pragma once

#include <absl/functional/function_ref.h>

#include <memory>

#include "embed/session.h"
#include "stdlib/codec/terms.h"
#include "tools/cluster/job.h"
#include "tools/cluster/rank_statistics.h"

namespace conatus::engine::cluster {

// Files and programs go by number, since all ranks load the same ones in the same order.
class Codec {
 public:
  explicit Codec(Session& session) : session_(&session), system_(&session.system()) {}

  void write(Writer& out, const syntax::Span& span) const;
  void write(Writer& out, const syntax::Diagnostic& diagnostic) const;
  void write(Writer& out, const syntax::LoadRequest& request) const;
  // It may be null.
  void write(Writer& out, const Program* program) const;
  void write(Writer& out, const Output& output) const;
  void write(Writer& out, const RankStatistics& statistics) const;

  [[nodiscard]] Term term(Reader& in) const { return codec::read_term(in, system_->library()); }
  [[nodiscard]] syntax::Span span(Reader& in) const;
  [[nodiscard]] syntax::Diagnostic diagnostic(Reader& in) const;
  [[nodiscard]] syntax::LoadRequest load_request(Reader& in) const;
  [[nodiscard]] const Program* program(Reader& in) const;
  [[nodiscard]] Output output(Reader& in) const;
  [[nodiscard]] RankStatistics statistics(Reader& in) const;

  // A message is a record of its own, so that rank 0 can pass it on unread. It has no receiver.
  [[nodiscard]] static std::string bytes_of(const Message& message);
  [[nodiscard]] std::unique_ptr<Message> message(std::string_view bytes, Member& receiver) const;

  // Of the sources from that one on.
  [[nodiscard]] std::uint64_t hash_of_files(std::size_t first) const;

 private:
  Session* session_;
  System* system_;
};

// How a host's object goes is up to the caller.
void write_value(Writer& out, const Value& value,
                 absl::FunctionRef<void(Writer&, const Value&)> write_object);
[[nodiscard]] Value read_value(Reader& in, absl::FunctionRef<Value(Reader&)> read_object);

void write_measurement(Writer& out, const Measurement& measurement);
[[nodiscard]] Measurement read_measurement(Reader& in);

}  // namespace conatus::engine::cluster
