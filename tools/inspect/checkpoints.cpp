#include "tools/inspect/checkpoints.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace conatus::engine::inspect {

std::size_t Checkpoints::bytes() const {
  std::size_t sum = 0;
  for (const Checkpoint& each : all_) sum += each.snapshot.size() + each.memento.bytes;
  return sum;
}

std::optional<Bookmark> Checkpoints::next_change() const {
  for (const Checkpoint& each : std::views::drop(all_, static_cast<std::ptrdiff_t>(passed_))) {
    if (each.change) return each.change;
  }
  return std::nullopt;
}

void Checkpoints::add(Checkpoint checkpoint) {
  all_.insert(all_.begin() + static_cast<std::ptrdiff_t>(passed_++), std::move(checkpoint));
}

bool Checkpoints::pass(const Position& here) {
  for (; passed_ < all_.size() && !all_[passed_].change; ++passed_) {
    const Position& next = all_[passed_].position;
    if (next.round > here.round) break;
    if (next.round < here.round || next.point != here.point) return false;
    if (next.time > here.time) break;
  }
  return true;
}

const Checkpoint& Checkpoints::return_to(absl::FunctionRef<bool(const Position&)> is_early_enough) {
  const auto later = std::ranges::partition_point(all_, is_early_enough, &Checkpoint::position);
  passed_ = std::max<std::size_t>(static_cast<std::size_t>(later - all_.begin()), 1);
  return last_passed();
}

void Checkpoints::cut_after(const Position& end) {
  std::size_t kept = passed_;
  while (kept < all_.size() && !all_[kept].change && all_[kept].position < end) ++kept;
  all_.resize(kept);
}

void Checkpoints::thin_to(std::size_t most_bytes) {
  constexpr std::size_t most_kept = 100;
  while (size() > most_kept || bytes() > most_bytes) {
    if (const std::optional<std::size_t> index = least_needed()) {
      drop(*index);
    } else if (bytes() <= most_bytes || !drop_first()) {
      return;
    }
  }
}

bool Checkpoints::drop_first() {
  if (passed_ < 2) return false;
  drop(0);
  return true;
}

// That which leaves the shortest replay, for its distance from where the run is.
std::optional<std::size_t> Checkpoints::least_needed() const {
  const auto work_at = [&](std::size_t index) {
    return static_cast<double>(all_[std::min(index, size() - 1)].work);
  };
  std::optional<std::size_t> least;
  double least_loss = INFINITY;
  for (std::size_t index = 1; index < size(); ++index) {
    if (all_[index].change || index == passed_ - 1) continue;
    // The root keeps the distant past from getting so sparse that going there takes minutes.
    const double loss = (work_at(index + 1) - work_at(index - 1)) /
                        std::sqrt(1 + std::abs(work_at(passed_ - 1) - work_at(index)));
    if (loss < least_loss) std::tie(least, least_loss) = std::tuple(index, loss);
  }
  return least;
}

void Checkpoints::drop(std::size_t index) {
  all_.erase(all_.begin() + static_cast<std::ptrdiff_t>(index));
  if (index < passed_) --passed_;
}

}  // namespace conatus::engine::inspect
