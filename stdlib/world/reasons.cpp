#include "stdlib/world/reasons.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace conatus::world {
namespace {

struct ReasonWording {
  std::string_view name;
  std::size_t arity;
  std::string_view words;  // They follow "because". {0} and {1} are the reason's arguments.
};

constexpr auto reason_wordings = std::to_array<ReasonWording>({
    {"absent", 1, "{0} is not present, or is off shift"},
    {"blocked", 0, "others blocked the way for too long"},
    {"built_in", 1, "the property {0} is built in, and cannot be set"},
    {"busy", 1, "another activity is under way: {0}"},
    {"crew_size", 1, "the crew must be a list whose length is {0}"},
    {"exists", 1, "there is already an object named {0}"},
    {"fixed", 1, "{0} is an actor or a door, and those cannot be added, moved or removed"},
    {"full", 1, "{0} has no room for more"},
    {"in_use", 1, "{0} is in use"},
    {"interrupted", 0, "it was interrupted"},
    {"missed", 0, "the two did not meet in time"},
    {"negative_distance", 1, "the distance {0} is negative"},
    {"no_client", 1, "a job of the kind {0} needs a client"},
    {"no_crew", 1, "{0} has no crew yet"},
    {"no_route", 1, "there is no way to {0}"},
    {"no_stock", 1, "a product that {0} needs is not to be had"},
    {"not_a", 2, "{1} is not of the class {0}"},
    {"not_a_class", 1, "{0} is not a class"},
    {"not_a_client", 1, "{0} cannot be a client"},
    {"not_a_container", 1, "{0} is not a container"},
    {"not_a_job", 1, "{0} is not a job"},
    {"not_a_list", 1, "{0} is not a list"},
    {"not_a_name", 1, "{0} is not a plain name"},
    {"not_a_place", 1, "{0} is not a place"},
    {"not_a_product", 1, "{0} is not a product"},
    {"not_a_property", 1, "{0} is not a property with a value, such as colour(red)"},
    {"not_a_resource", 1, "{0} is not a resource"},
    {"not_a_step", 1, "{0} is not a step of a job"},
    {"not_a_time", 1, "{0} is not a number of seconds from zero up"},
    {"not_a_value", 1, "{0} has an unbound variable"},
    {"not_a_variable", 1, "its last argument must be unbound, but is {0}"},
    {"not_an_activity", 1, "{0} is not a plain name for an activity"},
    {"not_an_actor", 1, "{0} is not an actor in this world"},
    {"not_an_option", 1, "{0} is not an option of a job"},
    {"not_an_order", 1, "{0} is not an order"},
    {"not_brought", 1, "{0} has not been brought to the site"},
    {"not_first", 1, "somebody else is first in the queue for {0}"},
    {"not_held", 1, "the actor does not hold {0}"},
    {"not_in_crew", 1, "the actor is not in the crew of {0}"},
    {"not_its_shelf", 1, "an order that is not served yet can be put only on its shelf"},
    {"not_its_site", 1, "the step cannot be done at {0}"},
    {"not_served", 1, "{0} has not been served yet"},
    {"not_supplied", 1, "{0} is not made here"},
    {"not_the_client", 1, "{0} did not place that order"},
    {"not_the_owner", 1, "the actor does not own {0}"},
    {"not_the_user", 1, "the actor has not acquired {0}"},
    {"not_true_or_false", 1, "{0} is neither true nor false"},
    {"occupied", 1, "{0} stands there"},
    {"oneself", 0, "an actor cannot do that with itself"},
    {"present", 1, "{0} has already entered"},
    {"stale", 1, "{0} no longer exists, or is not at the right stage"},
    {"taken", 1, "{0} is taken"},
    {"too_far", 1, "{0} is out of reach"},
    {"too_many_objects", 0, "the world has as many objects as it may have"},
    {"unheard", 1, "a wall or a shut door is between the actor and {0}"},
    {"unknown_action", 2, "the world has no action {0}/{1} for this agent"},
    {"unknown_object", 1, "there is no object {0}"},
    {"unmet", 1, "the object's property {0} does not have the value that the action requires"},
    {"unskilled", 1, "the actor lacks the skill {0}"},
    {"unskilled", 2, "{0} lacks the skill {1}"},
});

}  // namespace

void fail_action(const Completion& done, const Value& reason) {
  const auto* const found = std::ranges::find_if(
      reason_wordings, [&](const ReasonWording& each) { return reason.is(each.name, each.arity); });
  if (found == reason_wordings.end()) return done.fail(reason);
  const auto argument = [&](std::size_t index) {
    const std::string whole = index < found->arity ? reason[index].to_string() : "";
    const std::string start = fmt::format("{:.120}", whole);
    return start == whole ? start : start + "...";
  };
  const std::string words = fmt::format(fmt::runtime(found->words), argument(0), argument(1));
  done.fail(reason, {literal("env_failure_reason", reason), literal("error_msg", words)});
}

}  // namespace conatus::world
