// The built-in trees. `traceur tree` writes them out as the files in trees/, and a test checks that those agree.
#include <algorithm>

#include "traceur/ai/behavior.hpp"

namespace traceur {
namespace {

using Nodes = std::vector<NodeSource>;

// `attributes` is a list of name=value, parted by commas.
NodeSource node(const char* kind, std::string_view attributes = {}, Nodes children = {}) {
  NodeSource made{kind, {}, std::move(children)};
  while (!attributes.empty()) {
    const std::string_view one = attributes.substr(0, attributes.find(", "));
    const std::size_t equals = one.find('=');
    made.attributes.push_back({std::string(one.substr(0, equals)), std::string(one.substr(equals + 1))});
    attributes.remove_prefix(std::min(one.size() + 2, attributes.size()));
  }
  return made;
}

NodeSource over(const char* kind, std::string_view attributes, NodeSource child) {
  NodeSource made = node(kind, attributes);
  made.children.push_back(std::move(child));
  return made;
}

NodeSource doing(const std::string& activity) { return node("Set", "key={activity}, value=" + activity); }

TreeSource enemy(const char* name, std::string_view senses, NodeSource fight, NodeSource peace) {
  const Nodes choices{over("When", "key={activity}, value=hit, aborts=both", node("ReactToHit")),
                      over("When", "key={target}, aborts=both", std::move(fight)), std::move(peace)};
  return {{{name, over("Perceive", senses, node("Fallback", {}, choices))}}};
}

}  // namespace

TreeSource melee_tree() {
  const Nodes close_in{node("Equip", "weapon=sword"),
                       node("MoveTo", "target={target}, radius=1.5, spread=true, fit=true")};
  const Nodes strike{doing("approach"),
                     node("Focus"),
                     node("SetSpeed", "gait=run"),
                     node("Parallel", "success_count=-1, failure_count=1", close_in),
                     doing("action"),
                     node("Focus", "target={target}"),
                     node("Attack", "target={target}, range=1.5, swings=3, fit=true"),
                     node("Wait", "seconds=0.7, deviation=0.3")};
  const Nodes watch{node("Focus", "target={target}"), node("Wait", "seconds=0.2")};
  const Nodes fight{node("Sequence", "name=strike", strike), node("Sequence", "name=out of reach", watch)};
  const Nodes patrol{doing("patrol"), node("Equip", "weapon=none"), node("SetSpeed", "gait=walk"),
                     over("ForceSuccess", {}, node("Patrol", "radius=5")), node("Wait", "seconds=1, deviation=0.5")};
  const Nodes search{doing("approach"), node("SetSpeed", "gait=run"),
                     over("ForceSuccess", {}, node("MoveTo", "place={noise}, radius=1")), doing("wait"),
                     node("Wait", "seconds=0.5")};
  const Nodes peace{over("When", "key={noise}, aborts=both", node("Sequence", "name=investigate", search)),
                    node("Sequence", "name=patrol", patrol)};
  return enemy("melee", "sight=6, lose=8, angle=60, memory=2, target={target}, interval=0.1",
               node("Fallback", "name=fight", fight),
               over("Listen", "memory=2, noise={noise}, interval=0.1", node("Fallback", "name=peace", peace)));
}

TreeSource ranged_tree() {
  const std::string refuge = "target={target}, range=5, furthest=9, place={refuge}";
  const Nodes avoid{node("ChoosePlaceToAvoid", "name=is there anywhere to go, " + refuge), doing("avoid"),
                    node("Equip", "weapon=warp"),
                    node("ChoosePlaceToAvoid", "name=the target has moved since, " + refuge),
                    node("Warp", "place={refuge}")};
  const Nodes shoot{doing("action"), node("Equip", "weapon=bow"),
                    over("When", "key={visible}", node("Attack", "target={target}")),
                    node("Wait", "seconds=0.8, deviation=0.3")};
  const Nodes cornered{doing("wait"), node("Equip", "weapon=bow"), node("Wait", "seconds=0.5")};
  const Nodes too_near{node("Sequence", "name=avoid", avoid), node("Sequence", "name=cornered", cornered)};
  const Nodes choices{over("When", "key={distance}, test=less, value=5, aborts=lower", node("Fallback", {}, too_near)),
                      over("ForceSuccess", {}, node("Sequence", "name=shoot", shoot))};
  const Nodes fight{node("Focus", "target={target}"), node("Fallback", {}, choices)};
  const Nodes rest{doing("wait"), node("Equip", "weapon=none"), node("Wait", "seconds=1")};
  return enemy("ranged",
               "sight=10, lose=12, angle=180, memory=5, target={target}, visible={visible}, distance={distance}, "
               "interval=0.1",
               node("Sequence", "name=fight", fight), node("Sequence", "name=rest", rest));
}

}  // namespace traceur
