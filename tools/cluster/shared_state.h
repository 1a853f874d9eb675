// Which of the users' actions look at state that only rank 0 has.
#pragma once

#include "embed/session.h"

namespace conatus::engine::cluster {

[[nodiscard]] bool reads_shared_state(const detail::Native& native);

// Adds an error if the project's sources call one, since each call would cost a round trip.
void refuse_shared_reads(Session& session, syntax::Diagnostics& diagnostics);

}  // namespace conatus::engine::cluster
