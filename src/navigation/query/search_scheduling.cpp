// Spreads the agents' searches over ticks.
#include <algorithm>
#include <utility>

#include "navigation/navigation_system.hpp"

namespace traceur {
namespace {

// Polygons that searches may visit in a second: in any world, and for each character. A polygon costs about a tenth
// of what moving a character does, so searches take a level share of a tick however large the crowd.
constexpr float base_credit = 60000;
constexpr float credit_per_character = 200;
// Polygons that a search is taken to cost before it is made: in any case, and for each metre.
constexpr std::int64_t search_overhead = 40;
constexpr float polygons_per_metre = 10;
// Seconds that one who rides a moving body waits for it to become part of the mesh.
constexpr float longest_ride = 20;
// Seconds that one keeps to its old route while the goal that it chases is out of reach, as in the middle of a leap.
constexpr float longest_absence = 1.5F;

// Polygons after which a search becomes a long one, unless a tick may visit more. It has looked for an island by then.
constexpr std::int64_t longest_short_search = 2200;
// The work of trials after which a search pauses for a tick, and the polygons that take as long as one unit of that.
constexpr Work most_trial_work = 150;
constexpr std::size_t polygons_in_a_unit = 6;
// In body heights from where a long search began: its agent stops and waits for it, and it is of no more use.
constexpr float stopping_drift = 0.7F;
constexpr float greatest_drift = 2;

std::int64_t income_of(const MovementSystem& movement) {
  const auto characters = static_cast<float>(movement.state.characters.size());
  return static_cast<std::int64_t>((base_credit + credit_per_character * characters) * movement.world.tick_seconds);
}

// For a search from `from`, with the character's locks.
RouteQuery query_for(const ModeSet& modes, const Character& character, Point from, const Goal& goal) {
  // Only the game's locks last. Those of an action or a path will have ended before it gets to a link.
  const auto allows = [&](const Name& action) {
    return std::ranges::find(character.locks, action) == character.locks.end();
  };
  RouteQuery query{from, goal, allows("traverse"), allows("jump"), allows("path")};
  for (const Name& lock : character.locks) {
    if (const std::optional<ModeId> mode = modes.find(lock)) query.locked_modes |= std::uint64_t{1} << *mode;
  }
  return query;
}

}  // namespace

bool NavigationSystem::can_search(Character& character) {
  const Agent& agent = of(character);
  return agent.wants != SearchReason::none && !agent.lacks && !agent.searches_long && !agent.in_link() &&
         character.motion.grounded &&
         activity_of(movement_.context(character, 0), {}) == AgentContext::Activity::free &&
         (agent.adrift == 0 || is_due(character, thoughts_per_check));
}

// Takes those who want a route in turn, for as long as the credit should last.
void NavigationSystem::choose_searchers() {
  searchers_.clear();
  const Vector<std::uint32_t>& agents = agents_;
  const auto first = static_cast<std::size_t>(std::ranges::lower_bound(agents, state.search_turn) - agents.begin());
  std::int64_t left = state.search_credit;
  for (std::size_t i = 0; i < agents.size() && left > 0; ++i) {
    const std::uint32_t index = agents[(first + i) % agents.size()];
    Character& character = movement_.state.characters[index];
    if (!can_search(character)) continue;
    searchers_.push_back(index);
    state.search_turn = index + 1;
    const float distance = map_distance(character.motion.position, of(character).goal.place);
    left -= search_overhead + static_cast<std::int64_t>(polygons_per_metre * std::min(distance, 1e5F));
  }
}

// Where building is not spread over ticks, a search makes what it lacks, one tile after another. With threads, it is
// quicker to make first, all at once, the tiles that it is likely to want.
void NavigationSystem::build_ahead(const Character& character) {
  constexpr int most_samples = 64;
  NavMeshQuery navmesh = navmesh_for(character, 0);
  const Point from = character.motion.position;
  const Point to = of(character).goal.place;
  const int samples =
      1 + static_cast<int>(std::min(map_distance(from, to) / navmesh.settings.tile_size(), double{most_samples}));
  tiles_wanted_.clear();
  for (int i = 0; i <= samples; ++i) {
    const TileKey middle = navmesh.settings.key_at(glm::mix(from, to, static_cast<double>(i) / samples));
    if (navmesh.has_links(middle)) continue;
    for (int around = 0; around < 9; ++around) {
      const TileKey key{middle.x + around % 3 - 1, middle.z + around / 3 - 1};
      if (std::ranges::find(tiles_wanted_, key) == tiles_wanted_.end()) tiles_wanted_.push_back(key);
    }
  }
  if (!tiles_wanted_.empty()) tile_cache_.build(agent_type_of(character), tiles_wanted_, true);
}

// Returns the work that it took.
std::size_t NavigationSystem::search_for(Character& character, std::size_t worker, std::size_t most_polygons) {
  Agent& agent = of(character);
  Search& search = searches_[worker];
  NavMeshQuery navmesh = navmesh_so_far(character, worker);
  RouteQuery query = query_for(*movement_.state.modes, character, character.motion.position, agent.goal);
  query.penalties = agent.penalties;
  query.failures = agent.failures;
  query.crowd = &crowd_;
  query.tried = agent.tried;
  if (spreads()) query.most_work = most_trial_work;
  const GoalStatus outcome = search.find_route(navmesh, query, most_polygons);
  agent.tried = {};
  if (must_wait(navmesh, agent)) {
    agent.adrift = 0;
    if (agent.route.empty() && !std::exchange(agent.awaits_route, true)) agent.dodge = Vec2(0.0F);
  } else if (search.pause()) {
    agent.tried = *search.pause();
  } else if (search.rest()) {
    LongSearch& rest = unfinished_[worker].emplace_back(*search.rest());
    rest.character = character.id;
    rest.agent_type = navmesh.piece({}, true).agent_type;
    rest.since = agent.lacks_since != 0 ? agent.lacks_since : state.tiles.changes;
    agent.searches_long = true;
    agent.awaits_route = false;
  } else {
    take_outcome(character, worker, navmesh, outcome, search, navmesh.doubt());
  }
  return search.work() + polygons_in_a_unit * navmesh.work;
}

void NavigationSystem::take_outcome(Character& character, std::size_t worker, NavMeshQuery& navmesh, GoalStatus outcome,
                                    const Search& search, const std::optional<BuildItem>& doubt) {
  Agent& agent = of(character);
  const bool fails = outcome != GoalStatus::moving || search.falls_short();
  // A route may be found on a mesh that is out of date. But no goal is given up on one, and no second link is tried.
  if (doubt && (fails || agent.wants == SearchReason::refused)) {
    agent.lacks = doubt;
    agent.awaits_route = false;
    // The next change may be one that this query has found out.
    if (agent.lacks_since == 0) agent.lacks_since = state.tiles.changes + 1;
    return;
  }
  agent.lacks_since = 0;
  if (fails) {
    const bool rides = tile_cache_.moving_body(character.motion.ground.source.body) != nullptr;
    const bool chases = (agent.wants == SearchReason::goal_moved && !agent.route.empty()) ||
                        (agent.wants == SearchReason::new_goal && agent.goal.place != agent.searched_for);
    if (agent.adrift < (rides ? longest_ride : chases ? longest_absence : 0.0F)) {
      agent.adrift += thinking_interval * thoughts_per_check;
      agent.awaits_route = false;
      if (rides) lose_route(agent);
      return;
    }
  }
  const SearchReason reason = agent.wants;
  const bool may_be_bettered = doubt && is_any_of(reason, SearchReason::new_goal, SearchReason::level_changed);
  if (may_be_bettered) agent.doubts_since = state.tiles.changes;
  adopt_route(agent, navmesh, outcome, search);
  if (outcome != GoalStatus::moving) {
    report_end(character, worker);
  } else if (is_any_of(reason, SearchReason::new_goal, SearchReason::level_changed, SearchReason::refused,
                       SearchReason::blocked)) {
    const float speed = glm::length(wanted_velocity(navmesh.body, {.move = {0, 1}, .gait = agent.goal.gait}, false));
    movement_.context(character, worker).raise(EventKind::route_found, name_of(reason)).amount =
        duration_of(search.route(), speed);
  }
}

void NavigationSystem::drop_stray_searches() {
  const auto is_stray = [this](const LongSearch& search) {
    Character* character = movement_.find(search.character);
    if (character == nullptr) return true;
    Agent& agent = of(*character);
    const double drift =
        glm::distance(character->motion.position, search.query.from) / character->tuning.controller.height;
    agent.searches_long = agent.searches_long && agent.status == GoalStatus::moving && !character->asleep_since &&
                          spreads() && !agent.in_link() && drift < greatest_drift &&
                          is_for(*character, {search.agent_type, {}, true});
    if (agent.searches_long && drift > stopping_drift) lose_route(agent);
    return !agent.searches_long;
  };
  Vector<LongSearch>& searches = state.long_searches;
  const CharacterId first = searches.empty() ? CharacterId() : searches.front().character;
  std::erase_if(searches, is_stray);
  if (!searches.empty() && searches.front().character == first) return;
  state.superseded.entries.clear();
  long_search_.forget();
}

bool NavigationSystem::advance_long_search(std::int64_t polygons) {
  LongSearch& search = state.long_searches.front();
  Character& character = movement_.state.characters[search.character.index];
  Agent& agent = of(character);
  if (agent.lacks) return false;
  if (search.expansions == 0) state.superseded.entries.clear();
  NavMeshQuery navmesh = navmesh_for(character, 0);
  // After a rollback or a load, the expansions that were paid for are made again.
  if (long_search_.expansions() != search.expansions) {
    NavMeshQuery replay = navmesh;
    replay.keep_to({&state.tiles, search.since, &state.superseded});
    long_search_.forget();
    long_search_.go_on(replay, search, search.expansions);
  }
  navmesh.keep_to({&state.tiles, search.since, &state.superseded, character.id.index});
  const std::optional<GoalStatus> outcome =
      long_search_.go_on(navmesh, search, search.expansions + static_cast<std::uint32_t>(polygons));
  state.search_credit -=
      search_overhead + long_search_.expansions() - std::exchange(search.expansions, long_search_.expansions());
  if (navmesh.doubt()) search.doubt = navmesh.doubt();
  const bool waits = must_wait(navmesh, agent);
  if (!outcome) return false;
  agent.searches_long = false;
  if (waits || outcome == GoalStatus::none) return true;
  if (search.doubt && agent.lacks_since == 0) agent.lacks_since = search.since;
  take_outcome(character, 0, navmesh, *outcome, long_search_, search.doubt);
  // Its goal may have moved since.
  if (agent.wants == SearchReason::none) agent.searched_for = search.query.goal.place;
  return true;
}

void NavigationSystem::run_searches() {
  Vector<Character>& characters = movement_.state.characters;
  Vector<LongSearch>& long_searches = state.long_searches;
  const std::int64_t income = income_of(movement_);
  state.search_credit = std::min(state.search_credit + income, income);
  // The long ones have up to two thirds of a tick's credit.
  drop_stray_searches();
  while (!long_searches.empty() && state.search_credit > income / 3 &&
         advance_long_search(state.search_credit - income / 3)) {
    long_searches.erase(long_searches.begin());
    long_search_.forget();
  }
  choose_searchers();
  if (tile_cache_.worker_count() > 1 && !spreads()) {
    for (const std::uint32_t index : searchers_) build_ahead(characters[index]);
  }
  const std::size_t most =
      spreads() ? static_cast<std::size_t>(std::max(income, longest_short_search)) : Search::most_polygons;
  work_.resize(searchers_.size());
  tile_cache_.for_each(searchers_.size(), [&](std::size_t item, std::size_t worker) {
    work_[item] = search_for(characters[searchers_[item]], worker, std::min(most, Search::most_polygons));
  });
  for (const std::size_t work : work_) state.search_credit -= search_overhead + static_cast<std::int64_t>(work);
  const auto old = std::ssize(long_searches);
  for (Vector<LongSearch>& unfinished : unfinished_) {
    long_searches.insert(long_searches.end(), unfinished.begin(), unfinished.end());
    unfinished.clear();
  }
  std::ranges::sort(long_searches.begin() + old, long_searches.end(), {},
                    [](const LongSearch& one) { return one.character.index; });
  tile_cache_.collect();
}

Result<std::vector<RoutePoint>> NavigationSystem::find_route(const Character& character, Point from, const Goal& goal) {
  NavMeshQuery navmesh = fresh_navmesh(character);
  Search& search = searches_.front();
  const GoalStatus outcome = search.find_route(navmesh, query_for(*movement_.state.modes, character, from, goal));
  if (outcome != GoalStatus::moving) return fail(std::string(name_of(outcome)));
  return std::vector(search.route().begin(), search.route().end());
}

}  // namespace traceur
